// Not a page: the extension runs this bundle on a thread of its own, since a long story takes a second or more.
import { layOut } from './layout';

Object.assign(globalThis, { layOut });
