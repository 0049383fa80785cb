pure_sources += files(
  'awards.c',
  'boards/board.c',
  'boards/boards.c',
  'boards/page.c',
  'boards/ranking.c',
  'boards/revocations.c',
  'boards/row_map.c',
  'boards/rules.c',
  'catalog.c',
  'image.c',
  'state.c',
  'stats.c',
)
