// A bundle of its own, which the extension runs on a thread, since a long story takes a second or more.
import { parentPort, workerData } from 'node:worker_threads';
import type { Shape } from '../../webview/map/messages';
import { layOut } from './layout';

parentPort?.postMessage(layOut(workerData as Shape));
