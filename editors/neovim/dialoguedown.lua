-- DialogueDown scripts in Neovim. Copy this file into ~/.config/nvim/plugin/.

-- A compound file type keeps the highlighting of its first part.
vim.filetype.add({
  filename = {
    ['dialogue.toml'] = 'toml.dialoguedown_settings',
    ['dialogue-lsp.toml'] = 'toml.dialoguedown_settings',
  },
  pattern = { ['.*%.[dD][iI][aA][lL][oO][gG][uU][eE]%.[mM][dD]'] = { 'markdown.dialoguedown', { priority = 10 } } },
})

vim.lsp.config('dialoguedown', {
  cmd = { 'dialogue-lsp' },
  filetypes = { 'markdown.dialoguedown', 'toml.dialoguedown_settings' },
  -- Without one of these, the server takes the scripts beside the one that is opened.
  root_markers = { 'dialogue-lsp.toml', 'dialogue.toml', '.git' },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable('dialoguedown')
