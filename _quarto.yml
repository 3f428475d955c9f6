# The site's configuration. nbs/_quarto.yml only points here; the order of pages is in nbs/sidebar.yml.
project:
  type: website
  render: ["**/*.ipynb", "!checks/", "!anchors.ipynb"]

format:
  html:
    theme: cosmo
    css: styles.css
    toc: true
    html-math-method: mathml
    code-overflow: wrap
    grid:
      body-width: 960px
      sidebar-width: 270px

website:
  page-navigation: true
  navbar:
    search: true
    left:
      - {text: Start, href: index.ipynb}
      - {text: Guides, href: guides/own_models.ipynb}
      - {text: Course, href: guides/why_select.ipynb}
      - {text: Results, href: results/accuracy.ipynb}
      - {text: Reference, href: reference.ipynb}
      - {text: Internals, href: core/engine.ipynb}
