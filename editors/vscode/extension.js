// Starts `bddup lsp` once a feature file is open. The server does all the work.
'use strict';

const os = require('node:os');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

// Feature files have a language only if another extension gives them one.
const features = [{ scheme: 'file', pattern: '**/*.{feature,feature.md}' }];

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(vscode.workspace.onDidOpenTextDocument(startFor));
  vscode.workspace.textDocuments.forEach(startFor);
}

/** @param {vscode.TextDocument} document */
function startFor(document) {
  if (client || !vscode.languages.match(features, document)) {
    return;
  }
  const command = vscode.workspace.getConfiguration('bddup').get('path', 'bddup');
  // Started in the workspace, a relative path would name a program of the workspace's; on Windows, any name would.
  const server = { command, args: ['lsp'], options: { cwd: os.homedir() } };
  client = new LanguageClient('bddup', server, { documentSelector: features });
  client.start().catch(() => {
    vscode.window.showErrorMessage('bddup does not start. Install it or set bddup.path, and reload the window.');
  });
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

module.exports = { activate, deactivate };
