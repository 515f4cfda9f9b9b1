-- Starts bddup lsp for feature files. Copy this file into the folder plugin of your Neovim configuration.
local client

-- Before 0.9, Neovim cannot be asked to show a document.
local function open_twin(command)
  local twin = command.arguments[1]
  local buffer = vim.uri_to_bufnr(twin.uri)
  vim.cmd("normal! m'")
  vim.bo[buffer].buflisted = true
  vim.api.nvim_set_current_buf(buffer)
  vim.api.nvim_win_set_cursor(0, { twin.range.start.line + 1, 0 })
end

vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile' }, {
  group = vim.api.nvim_create_augroup('bddup', {}),
  pattern = { '*.feature', '*.feature.md' },
  callback = function(event)
    local config = {
      name = 'bddup',
      cmd = { 'bddup', 'lsp' },
      commands = { ['bddup.open'] = open_twin },
      flags = { debounce_text_changes = 30 },
      on_exit = function() client = nil end,
    }
    if vim.lsp.start then
      vim.lsp.start(config, { bufnr = event.buf })
    else
      client = client or vim.lsp.start_client(config)
      if client then vim.lsp.buf_attach_client(event.buf, client) end
    end
  end,
})
