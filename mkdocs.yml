site_name: Tourwright
site_description: Paths and tours of chess-like pieces
use_directory_urls: false # so that the site opens from a folder

theme:
  name: material
  font: false # fetch nothing from other hosts
  features: [navigation.footer, navigation.sections]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Contents: README.md
  - tutorial.md
  - recipes.md
  - Reference:
      - reference/instances.md
      - reference/boards.md
      - reference/constraints.md
      - reference/limits.md
      - reference/commands.md
      - reference/puzzles.md
      - reference/searching.md
      - reference/proofs.md
      - reference/clusters.md
      - reference/page.md
      - reference/python.md
      - reference/models.md
      - reference/your-own.md
  - The mathematics:
      - mathematics/odd-king-tours.md
      - mathematics/closed-odd-tours.md
      - mathematics/rapid-filling.md
      - mathematics/even-king-tours.md
      - mathematics/counting.md
      - mathematics/best-tours.md
      - mathematics/s-bishop.md
  - How it works:
      - how-it-works/methods.md
      - how-it-works/encodings.md
      - benchmarks.md
      - how-it-works/architecture.md
      - how-it-works/extending.md
