import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const unzip = (option, name) => execFileSync('unzip', [option, process.env.VSIX, `extension/${name}`]).toString();
const projectFile = (name) => readFileSync(new URL(`../../../${name}`, import.meta.url), 'utf8');

test('the package holds an executable that may be run', () => {
  assert.match(unzip('-Z', 'bin/dialogue-lsp'), /^-rwxr-xr-x/);
});

test("the package has the project's version and licence", () => {
  assert.equal(JSON.parse(unzip('-p', 'package.json')).version, projectFile('VERSION').trim());
  assert.equal(unzip('-p', 'LICENSE.txt'), projectFile('LICENSE'));
});

test('the package has the schema that it contributes', () => {
  const [{ url }] = JSON.parse(unzip('-p', 'package.json')).contributes.tomlValidation;
  assert.equal(unzip('-p', url.replace('./', '')), projectFile('schemas/dialogue-lsp.schema.json'));
});

test('the package has the notices of what is linked and bundled', () => {
  const notices = unzip('-p', 'THIRD-PARTY-NOTICES.txt');
  const linked = ['cmark-gfm', 'nlohmann-json', 'asio', 'spdlog', 'fmt', 'tomlplusplus', 'utf8proc', 'cli11', 'stdc'];
  for (const name of [...linked, 'vscode-languageclient', 'vscode-jsonrpc']) {
    assert.match(notices, new RegExp(`${name}.*\\n=+\\n`));
  }
});
