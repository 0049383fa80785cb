impure_sources += files(
  'language_tags.c',
  'profile.c',
  'remarks.c',
  'roster.c',
  'settings/configuration.c',
  'settings/endpoint.c',
  'settings/locations.c',
  'settings/players.c',
  'steam_languages.c',
  'title.c',
  'title/achievements.c',
  'title/entry.c',
  'title/former_keys.c',
  'title/leaderboards.c',
  'title/picture.c',
  'title/unread.c',
)
tool_sources += files('title/check.c', 'title/cna_limits.c')
