-- A filter for pandoc: titles a page of the manual, and points its links at a download's files.

-- Where a download has each part of the source tree, seen from manual/. The first match counts.
---@type [string, string][]
local PLACES = {
  { "^docs/README%.md$", "index.html" },
  { "^docs/md25%.1$", "man-page.html" },
  { "^docs/(.*)%.md$", "%1.html" },
  { "^docs/(.*%.png)$", "%1" },
  { "^README%.md$", "about.html" },
  { "^CHANGELOG%.md$", "changelog.html" },
  { "^LICENSE$", "../licences/md25.txt" },
  { "^examples", "../examples" },
  { "^plugins/%w+/include", "../include" },
  { "^scripts/anim", "../share/md25/scripts/anim" },
  { "^data/framegroups", "../share/md25" },
}
for _, folder in ipairs { "characters", "games", "layouts", "scenarios", "sounds" } do
  table.insert(PLACES, { "^data/" .. folder, "../share/md25/%0" })
end

---@param url string as the page's source has it
---@param source string the page's path in the source tree
---@return string? url nil for a file that only the source tree has
local function in_download(url, source)
  local path, anchor = url:match "^([^#]*)(.*)$"
  if path == "" or path:find "^%a+:" then return url end
  path = ((source:match "^.*/" or "") .. path):gsub("^docs/%.%./", "")
  for _, place in ipairs(PLACES) do
    if path:find(place[1]) then return path:gsub(place[1], place[2]) .. anchor end
  end
end

---@param page table a pandoc.Pandoc
---@return table
local function convert(page)
  local source = pandoc.utils.stringify(page.meta.source)
  page.meta.pagetitle = pandoc.utils.stringify(page.meta.title or page.blocks[1])
  return page:walk {
    Link = function(link)
      local url = in_download(link.target, source)
      return url and pandoc.Link(link.content, url) or link.content
    end,
    Image = function(image)
      return pandoc.Image(image.caption, assert(in_download(image.src, source)))
    end,
    RawBlock = function() return {} end, -- the comments that tell tests how to follow the page
  }
end

return { { Pandoc = convert } }
