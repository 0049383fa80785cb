impure_sources += files(
  'profile.c',
  'roster.c',
  'settings/configuration.c',
  'settings/endpoint.c',
  'settings/locations.c',
  'settings/players.c',
  'title.c',
  'title/achievements.c',
  'title/entry.c',
  'title/leaderboards.c',
  'title/picture.c',
)
