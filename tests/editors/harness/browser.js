import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const args = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-first-run',
];

export function launchBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** Of a page or a part of one, as build/screenshots/NAME.png. */
export function saveScreenshot(subject, name) {
  const path = fileURLToPath(new URL(`../../../build/screenshots/${name}.png`, import.meta.url));
  return subject.screenshot({ path, animations: 'disabled' });
}
