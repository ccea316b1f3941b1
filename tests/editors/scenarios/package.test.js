import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import * as path from 'node:path';
import { before, describe, test } from 'node:test';

const unzip = (option, name) => execFileSync('unzip', [option, process.env.VSIX, `extension/${name}`]).toString();
const projectFile = (name) => readFileSync(new URL(`../../../${name}`, import.meta.url), 'utf8');
const run = (command, ...options) => execFileSync(command, options, { encoding: 'utf8', maxBuffer: 2 ** 26 });
const version = projectFile('VERSION').trim();
const linked = 'cmark-gfm nlohmann-json asio spdlog fmt tomlplusplus utf8proc cli11 eigen stdc'.split(' ');

function packageFile(suffix) {
  return path.join(process.env.PACKAGES, readdirSync(process.env.PACKAGES).find((name) => name.endsWith(suffix)));
}

function assertPublishes(command) {
  const page = path.join(process.env.PACKAGES, 'page.html');
  run(command, 'publish', new URL('../../../docs/examples/the-assize', import.meta.url).pathname, '--out', page);
  assert.match(readFileSync(page, 'utf8'), /id="story"[^]*id="module"/);
  rmSync(page);
}

function assertNotices(notices, names) {
  for (const name of names) {
    assert.match(notices, new RegExp(`${name}.*\\n=+\\n`));
  }
}

test('the .vsix holds an executable that may be run', () => {
  assert.match(unzip('-Z', 'bin/dialogue-lsp'), /^-rwxr-xr-x/);
});

test("the .vsix has the project's version and licence", () => {
  assert.equal(JSON.parse(unzip('-p', 'package.json')).version, version);
  assert.equal(unzip('-p', 'LICENSE.txt'), projectFile('LICENSE'));
});

test('the .vsix has the schema that it contributes', () => {
  const [{ url }] = JSON.parse(unzip('-p', 'package.json')).contributes.tomlValidation;
  assert.equal(unzip('-p', url.replace('./', '')), projectFile('schemas/dialogue-lsp.schema.json'));
});

test('the .vsix has the notices of what is linked and bundled', () => {
  assertNotices(unzip('-p', 'THIRD-PARTY-NOTICES.txt'), [...linked, 'vscode-languageclient', 'vscode-jsonrpc']);
});

test("the .deb has the project's version, and depends on the C runtime alone", () => {
  assert.equal(run('dpkg-deb', '--field', packageFile('.deb'), 'Version').trim(), version);
  assert.match(run('dpkg-deb', '--field', packageFile('.deb'), 'Depends'), /^libc6 \(>= 2\.\d+\)\n$/);
});

const inWebAssembly = [...linked.filter((name) => name !== 'stdc'), 'Emscripten', 'musl', 'compiler-rt'];

test('the universal .vsix is small, for no one platform, and has no native code', () => {
  const vsix = process.env.UNIVERSAL_VSIX;
  assert.ok(statSync(vsix).size < 5e6);
  assert.doesNotMatch(run('unzip', '-p', vsix, 'extension.vsixmanifest'), /TargetPlatform/);
  assert.deepEqual(run('unzip', '-Z1', vsix, 'extension/bin/*').trim().split('\n').sort(), ['extension/bin/dialogue-lsp.wasm', 'extension/bin/player.html']);
  assertNotices(run('unzip', '-p', vsix, 'extension/THIRD-PARTY-NOTICES.txt'), [...inWebAssembly, 'vscode-jsonrpc']);
});

test('the npm package installs with no network or script, and its command runs', () => {
  const prefix = path.join(process.env.PACKAGES, 'npm.d');
  run('npm', 'install', '--global', '--offline', '--prefix', prefix, packageFile('.tgz'));
  const installed = (name) => readFileSync(path.join(prefix, 'lib/node_modules/dialogue-lsp', name), 'utf8');
  const { scripts, dependencies } = JSON.parse(installed('package.json'));
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
  assert.equal(run(path.join(prefix, 'bin/dialogue-lsp'), '--version'), `dialogue-lsp ${version}\n`);
  assertPublishes(path.join(prefix, 'bin/dialogue-lsp'));
  assertNotices(installed('THIRD-PARTY-NOTICES.txt'), inWebAssembly);
});

test("the Windows .zip has an executable that needs only the system's libraries", () => {
  run('unzip', '-q', packageFile('.zip'), '-d', process.env.PACKAGES);
  const folder = path.join(process.env.PACKAGES, `dialogue-lsp-${version}-windows-x86_64`);
  const needed = run('x86_64-w64-mingw32-objdump', '-p', path.join(folder, 'dialogue-lsp.exe')).match(/(?<=DLL Name: ).*/g);
  assert.deepEqual(needed.sort(), ['KERNEL32.dll', 'WS2_32.dll', 'msvcrt.dll']);
  assert.ok(statSync(path.join(folder, 'player.html')).isFile());
  assertNotices(readFileSync(path.join(folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8'), ['cmark-gfm', 'mingw-w64-common']);
});

const archives = [
  { suffix: '.deb', prefix: 'usr', unpack: (file, folder) => run('dpkg-deb', '-x', file, folder) },
  { suffix: '.tar.gz', prefix: '.', unpack: (file, folder) => run('tar', 'xf', file, '-C', folder, '--strip=1') },
];

for (const { suffix, prefix, unpack } of archives) {
  describe(`the unpacked ${suffix}`, () => {
    const folder = path.join(process.env.PACKAGES, `unpacked${suffix}.d`);
    const executable = path.join(folder, prefix, 'bin/dialogue-lsp');
    const shared = (name) => path.join(folder, prefix, 'share/dialogue-lsp', name);
    before(() => {
      mkdirSync(folder);
      unpack(packageFile(suffix), folder);
    });

    test('checks scripts', () => {
      assert.equal(spawnSync(executable, ['check', shared('docs/examples')]).status, 0);
      const broken = spawnSync(executable, ['check', '-'], { input: '=> [Go](#nowhere)\n', encoding: 'utf8' });
      assert.equal(broken.status, 1);
      assert.match(broken.stdout, /DLG2009/);
    });

    test('publishes a page', () => assertPublishes(executable));

    test('has a stripped executable that needs only the C runtime', () => {
      assert.match(run('objdump', '--syms', executable), /no symbols/);
      for (const needed of run('objdump', '-p', executable).match(/NEEDED.*/g)) {
        assert.match(needed, / (libc\.so|libm\.so|ld-linux)/);
      }
    });

    test('has the licence, the notices, the manual, the schema and the configurations', () => {
      const configurations = ['neovim/dialoguedown.lua', 'helix/languages.toml', 'emacs/dialoguedown.el'];
      const files = ['LICENSE', 'README.md', 'docs/editors.md', 'schemas/dialogue-lsp.schema.json'];
      for (const name of [...files, ...configurations.map((file) => `editors/${file}`)]) {
        assert.equal(readFileSync(shared(name), 'utf8'), projectFile(name));
      }
      assertNotices(readFileSync(shared('THIRD-PARTY-NOTICES.txt'), 'utf8'), linked);
    });
  });
}
