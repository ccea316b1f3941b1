import { doJob, type Job, type Port } from '../../../../wasm/solvers';
import type { Shape } from '../../webview/map/messages';
import { layOut } from '../layout/layout';
import type { ServerStart, ToServer } from './messages';
import { WorkerServer, type Surroundings } from './server';

export interface LayoutJob {
  readonly role: 'layout';
  readonly shape: Shape;
}

/** One script serves for every worker of the extension. */
export function takeRoles(port: Port, surroundings: Surroundings): void {
  let server: WorkerServer | undefined;
  port.listen((message) => {
    const order = message as Job | LayoutJob | ServerStart;
    if (server) {
      server.receive(message as ToServer);
    } else if (order.role === 'server') {
      server = new WorkerServer(order, port, surroundings);
    } else if (order.role === 'solver') {
      doJob(order, port);
    } else {
      port.post(layOut(order.shape));
    }
  });
}
