import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import * as path from 'node:path';
import { before, describe, test } from 'node:test';

const unzip = (option, name) => execFileSync('unzip', [option, process.env.VSIX, `extension/${name}`]).toString();
const projectFile = (name) => readFileSync(new URL(`../../../${name}`, import.meta.url), 'utf8');
const run = (command, ...options) => execFileSync(command, options, { encoding: 'utf8' });
const version = projectFile('VERSION').trim();
const linked = 'cmark-gfm nlohmann-json asio spdlog fmt tomlplusplus utf8proc cli11 eigen stdc'.split(' ');

function packageFile(suffix) {
  return path.join(process.env.PACKAGES, readdirSync(process.env.PACKAGES).find((name) => name.endsWith(suffix)));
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
