-- Uses bddup lsp as a tester does, through Neovim's own client. TestEditorNeovim checks the file that this saves.
local function await(what, condition)
  assert(vim.wait(120000, condition, 5), 'there is no ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get()))
end

local function keys(text)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(text, true, false, true), 'ntx', false)
end

local function warning()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN })[1]
end

local function text(buffer) return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n') end

local function type_scenario(title, fruit, cents)
  local steps = '<CR>    Given an empty cart<CR>    When I add 3 "%s"<CR>    Then the total is %d cents'
  keys('Go<CR>  Scenario: ' .. title .. steps:format(fruit, cents) .. '<Esc>')
end

-- choose takes the code action whose title starts with a verb.
local function choose(verb)
  local chosen
  vim.ui.select = function(items, options, take)
    for _, item in ipairs(items) do
      if vim.startswith(options.format_item(item), verb) then chosen = item end
    end
    take(chosen)
  end
  vim.lsp.buf.code_action()
  await('action ' .. verb, function() return chosen ~= nil end)
end

local function session()
  vim.cmd('setlocal noautoindent indentexpr=')
  await('server', function() return vim.lsp.buf.server_ready() end)
  local buffer = vim.api.nvim_get_current_buf()

  type_scenario('🍐 again', 'pears', 90)
  await('warning', warning)
  assert(warning().lnum == 7 and warning().end_col == #'  Scenario: 🍐 again', vim.inspect(warning()))
  assert(warning().message:find('Repeats "Pears" (a.feature:3)', 1, true), warning().message)

  keys('8G')
  vim.lsp.buf.hover()
  await('hover', function() return #vim.api.nvim_list_wins() == 2 end)
  local window = vim.api.nvim_list_wins()[2]
  assert(text(vim.api.nvim_win_get_buf(window)):find('"Pears" (a.feature:3)', 1, true))
  vim.api.nvim_win_close(window, true)

  choose('Go to')
  await('jump', function() return vim.fn.expand('%:t') == 'a.feature' and vim.fn.line('.') == 3 end)
  vim.api.nvim_set_current_buf(buffer)

  keys('8G')
  choose('Delete')
  await('deletion', function() return not text(buffer):find('again') and not warning() end)

  type_scenario('On purpose', 'pears', 90)
  await('second warning', warning)
  choose('Tag')
  await('tag', function() return text(buffer):find('@bddup:keep') and not warning() end)

  type_scenario('Plums', 'plums', 60)
  type_scenario('Figs', 'figs', 75)
  type_scenario('Limes', 'limes', 45)
  choose('Fold')
  await('outline', function() return text(buffer):find('Examples:') end)
  vim.cmd('write')
end

local passed, problem = pcall(session)
io.stderr:write(problem or '')
vim.cmd(passed and 'quitall!' or 'cquit')
