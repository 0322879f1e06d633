# FlowReader's own manual as a site with the widget. docs/widget.md has the commands.
site_name: FlowReader
docs_dir: ..
site_dir: ../../target/example-site
exclude_docs: /example/
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - scheme: default
      primary: teal
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      primary: teal
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
extra_javascript:
  - { path: flowreader/widget.js, type: module }
