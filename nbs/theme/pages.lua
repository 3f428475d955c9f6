-- Pages are written for JupyterLab. This adapts them to the site and to the README.

-- JupyterLab names a section "#My-Heading", and Quarto "#my-heading".
local function quarto_anchor(anchor)
  local heading = anchor:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end)
  return "#" .. pandoc.read("# " .. heading:gsub("-", " ")).blocks[1].identifier
end

function Link(link)
  if link.target:match("^%a+:") then
    return nil
  end
  if quarto.doc.is_format("gfm") and not link.target:match("^#") then
    -- The README stands one folder above the pages.
    link.target = "nbs/" .. link.target:gsub("^%./", ""):gsub("%.html$", ".ipynb")
  else
    link.target = link.target:gsub("#(.+)$", quarto_anchor)
  end
  return link
end

-- A table that is wider than the page scrolls in a box of its own.
function Table(table)
  if quarto.doc.is_format("html") and not quarto.doc.is_format("gfm") then
    return pandoc.Div(table, { class = "scrolls" })
  end
end

-- A Markdown page has no front matter: its first heading is its title, as nbdev makes it for a notebook.
function Pandoc(page)
  local first = page.blocks[1]
  if not page.meta.title and first and first.t == "Header" and first.level == 1 then
    page.meta.title = page.blocks:remove(1).content
    page.meta.pagetitle = page.meta.title
    return page
  end
end

-- Quarto gives any page with an HTML output two scripts from another host, for widgets. Ours are plain tables.
function Meta(meta)
  if meta["header-includes"] then
    meta["header-includes"] = meta["header-includes"]:filter(function(include)
      return not tostring(include):match("requirejs@")
    end)
    return meta
  end
end
