- id: dslint
  name: dslint
  description: Check UI code against the project's own design system.
  entry: dslint check
  language: python
  # Docs, JSON and settings are passed too: if one defines the system, its whole project is checked.
  files: (?i)\.([jt]sx?|[mc][jt]s|s?css|pcss|html?|vue|svelte|py|mdx?|json5?)$|(^|/)dslint\.toml$
  require_serial: true
