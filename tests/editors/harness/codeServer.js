import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { promisify } from 'node:util';
import { eventually } from './wait.js';

// The launcher script would take any node from PATH, and the extension host needs code-server's own.
const node = path.join(process.env.CODE_SERVER_PREFIX, 'bin/node');
const entry = path.join(process.env.CODE_SERVER_PREFIX, 'share/code-server/out/node/entry.js');

const quietSettings = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

/** One code-server on a loopback port, with all of its state in one folder. */
export class CodeServer {
  #data;
  #process;

  constructor(data) {
    this.#data = data;
  }

  /** Returns the folder of the installed extension. */
  async install(vsix) {
    await promisify(execFile)(node, this.#arguments('--install-extension', vsix), { env: this.#environment() });
    const extensions = path.join(this.#data, 'extensions');
    const name = (await fs.readdir(extensions)).find((each) => each.startsWith('dialogue-lsp.'));
    return path.join(extensions, name);
  }

  /** Returns the host and port that it listens on. */
  async start(settings) {
    await fs.mkdir(path.join(this.#data, 'User'), { recursive: true });
    await fs.writeFile(path.join(this.#data, 'User/settings.json'), JSON.stringify({ ...quietSettings, ...settings }));
    const options = this.#arguments(
      '--bind-addr=127.0.0.1:0',
      '--auth=none',
      '--disable-getting-started-override',
      '--disable-proxy',
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-workspace-trust',
      '--ignore-last-opened',
    );
    this.#process = spawn(node, options, { env: this.#environment(), detached: true });
    let output = '';
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream.on('data', (text) => (output += text));
    }
    return eventually(() => {
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output);
      if (!address) {
        throw new Error(`code-server is not listening:\n${output}`);
      }
      return address[1];
    });
  }

  async stop() {
    if (this.#process?.exitCode === null) {
      // Its whole process group, which holds the extension host and the language server.
      process.kill(-this.#process.pid, 'SIGKILL');
      await once(this.#process, 'exit');
    }
  }

  #arguments(...more) {
    const data = this.#data;
    return [entry, `--config=${data}/config.yaml`, `--user-data-dir=${data}`, `--extensions-dir=${data}/extensions`, ...more];
  }

  #environment() {
    // The empty gallery turns the marketplace off.
    return { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_CONFIG_HOME: this.#data, XDG_DATA_HOME: this.#data };
  }
}
