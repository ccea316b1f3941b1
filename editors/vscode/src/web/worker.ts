import { takeRoles } from '../worker/roles';

// A timer would wait 4 ms between slices.
const { port1, port2 } = new MessageChannel();

takeRoles(
  {
    post: (message) => {
      postMessage(message);
    },
    listen: (listener) => {
      addEventListener('message', ({ data }) => {
        listener(data);
      });
    },
  },
  {
    soon: (task) => {
      port1.onmessage = task;
      port2.postMessage(undefined);
    },
  },
);
