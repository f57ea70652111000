skillset:
  listing:
    display_name: Tagging
    summary: Choose the next version and tag it.
hooks:
  auto: [latest-tag]
