import { disk } from '../../../../wasm/node/disk';
import { parent } from '../../../../wasm/node/threads';
import { takeRoles } from '../worker/roles';

takeRoles(parent, { soon: setImmediate, disk, isWindows: process.platform === 'win32' });
