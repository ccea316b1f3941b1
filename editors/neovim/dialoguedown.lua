-- DialogueDown scripts in Neovim. Copy this file into ~/.config/nvim/plugin/.

-- A compound file type keeps the highlighting of its first part.
vim.filetype.add({
  filename = {
    ['dialogue.toml'] = 'toml.dialoguedown_settings',
    ['dialogue-lsp.toml'] = 'toml.dialoguedown_settings',
  },
  pattern = { ['.*%.dialogue%.md'] = { 'markdown.dialoguedown', { priority = 10 } } },
})

-- No root markers: the server finds each script's settings itself, so one process serves every folder.
vim.lsp.config('dialoguedown', {
  cmd = { 'dialogue-lsp' },
  filetypes = { 'markdown.dialoguedown', 'toml.dialoguedown_settings' },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable('dialoguedown')
