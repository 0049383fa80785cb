/* To add a row, add a line. If no measurement fits it, write one in subjects/. */
#include "tests/bench/table.h"

#include "tests/bench/harness/trace.h"
#include "tests/bench/server/console.h"
#include "tests/bench/server/subjects.h"
#include "tests/bench/subjects/subjects.h"

/* clang-format off */
#define ROW(name, unit, goal, subject, ...) \
    {(name), UNIT_##unit, goal, measure_##subject, {__VA_ARGS__}}

#define BETTER(times, peer) {GOAL_BETTER, (times), (peer)}
#define WITHIN(times, peer) {GOAL_WITHIN, (times), (peer)}
#define UNDER(limit)        {GOAL_UNDER, (limit), "the limit"}

#define NO_SLOWER    BETTER(1, "SQLite")
#define STEADY       WITHIN(20, "its median")
#define IN_A_FRAME   UNDER(0.06 * 1e6 / 60)
#define LINEAR       WITHIN(12, "a tenth of it")
#define CONSTANT     WITHIN(1.5, "a tenth of it")

#define AWARDS       .action = ACTION_AWARD, .count = 1000
#define RATINGS      .action = ACTION_RATING, .count = 1000
#define STATS        .action = ACTION_STAT, .count = 1000, .subjects = 12
#define FEW          .gamers = 100
#define MANY         .gamers = 100000
#define MILLION      .gamers = 1000000
#define LONG_LOG     MANY, .count = 10000000
#define SESSIONS     .shape = SHAPE_SESSIONS, .gamers = 4, .count = 100000
#define PLAYERS_LOG  .count = 10000, .days = 20, .subjects = 50
#define REQUESTS     .count = 50000
#define HOURS(hours) .count = (3600 * 60 * (hours) - 1)
#define LINES        .count = 1000000

#define INQUIRY(name, id)                                                                  \
    ROW(name "-10k", MS, UNDER(250), inquiry, .variant = INQUIRY_##id, .count = 10000),    \
    ROW(name "-10m", MS, WITHIN(5, "one fold"), inquiry, .variant = INQUIRY_##id, .count = 10000000)

#define CONSOLE(name, id) \
    ROW("console-" name, MS, UNDER(100), console_page, LONG_LOG, .variant = CONSOLE_##id)

#define CSHARP(runtime)                                                                                              \
    ROW(#runtime "-idle",        NS,    UNDER(1000),    on_##runtime, .variant = CSHARP_IDLE, .count = 10000),       \
    ROW(#runtime "-idle-bytes",  BYTES, UNDER(0.001),   on_##runtime, .variant = CSHARP_IDLE_BYTES, .count = 10000), \
    ROW(#runtime "-repeat",      NS,    UNDER(250),     on_##runtime, .variant = CSHARP_REPEAT, .count = 10000),     \
    ROW(#runtime "-award",       US,    WITHIN(2, "C"), on_##runtime, .variant = CSHARP_AWARD, .count = 50),         \
    ROW(#runtime "-begin-award", NS,    WITHIN(2, "C"), on_##runtime, .variant = CSHARP_BEGIN, .count = 1000),       \
    ROW(#runtime "-packet",      NS,    WITHIN(2, "C"), on_##runtime, .variant = CSHARP_PACKET, .count = 1000)

const struct benchmark benchmarks[] = {
    /* On the game's thread */
    ROW("begin-award",      NS, BETTER(200, "SQLite"), begin, AWARDS),
    ROW("begin-rating",     NS, BETTER(200, "SQLite"), begin, RATINGS),
    ROW("begin-stat",       NS, BETTER(200, "SQLite"), begin, STATS),
    ROW("begin-award-p99",  NS, STEADY, begin_tail, AWARDS),
    ROW("begin-rating-p99", NS, STEADY, begin_tail, RATINGS),
    ROW("begin-stat-p99",   NS, STEADY, begin_tail, STATS),

    ROW("idle-instructions",   COUNT, UNDER(300), idle_update, .variant = COUNT_INSTRUCTIONS),
    ROW("idle-system-calls",   COUNT, UNDER(1),   idle_update, .variant = COUNT_SYSTEM_CALLS),
    ROW("idle-allocations",    COUNT, UNDER(1),   idle_update, .variant = COUNT_ALLOCATIONS),
    ROW("repeat-instructions", COUNT, UNDER(300), repeated_award, .variant = COUNT_INSTRUCTIONS),
    ROW("repeat-system-calls", COUNT, UNDER(1),   repeated_award, .variant = COUNT_SYSTEM_CALLS),
    ROW("repeat-allocations",  COUNT, UNDER(1),   repeated_award, .variant = COUNT_ALLOCATIONS),

    /* Through XNA's classes */
    CSHARP(mono),
#ifdef HAS_DOTNET
    CSHARP(dotnet),
#endif

    /* The Guide, with 1,024 achievements and a board of 100,000 */
    ROW("guide-hidden-instructions", COUNT, UNDER(300), hidden_guide, .variant = COUNT_INSTRUCTIONS),
    ROW("guide-hidden-system-calls", COUNT, UNDER(1),   hidden_guide, .variant = COUNT_SYSTEM_CALLS),
    ROW("guide-hidden-allocations",  COUNT, UNDER(1),   hidden_guide, .variant = COUNT_ALLOCATIONS),
    ROW("guide-busiest-page",        US,    UNDER(0.01 * 1e6 / 60), guide_page, MANY),
    ROW("guide-warm-allocations",    COUNT, UNDER(1),   guide_allocations, MANY),
    ROW("guide-first-frame",         MS,    UNDER(1e3 / 60), guide_cold, MANY),
    ROW("guide-image",               MS,    UNDER(1e3 / 60), guide_image, MANY),
    ROW("guide-avatar-editor",       MS,    UNDER(1e3 / 60), avatar_editor, MANY),
    ROW("avatar-picture-64",         US,    UNDER(500),      avatar_picture, .count = 64),
    ROW("avatar-picture-512",        MS,    UNDER(1e3 / 120), avatar_picture, .count = 512),

    /* A game from Steam, with 700 achievements in 12 languages and a JPEG for each */
    ROW("shipped-import",            MS, LINEAR, shipped_import, .subjects = 700),
    ROW("shipped-check",             MS, LINEAR, shipped_check, .subjects = 700),
    ROW("shipped-open",              MS, UNDER(1e3 / 60), shipped_open, .subjects = 700),
    ROW("shipped-guide-page",        US, UNDER(0.01 * 1e6 / 60), guide_page, FEW, .subjects = 700),
    ROW("shipped-guide-first-frame", MS, UNDER(1e3 / 60), guide_cold, FEW, .subjects = 700),

    ROW("worst-update-ratings",   US, IN_A_FRAME, arrivals, MANY, .count = 1000000),
    ROW("worst-update-newcomers", US, IN_A_FRAME, arrivals, MILLION, .count = 1000000),
    ROW("worst-update-snapshot",  US, IN_A_FRAME, snapshot, MILLION),
    ROW("worst-update-refold",    US, IN_A_FRAME, refold, LONG_LOG),

    /* Durable writes */
    ROW("blocking-write", US, WITHIN(1.15, "bare LMDB"), blocking_write, RATINGS),
    ROW("ratings",        NS, BETTER(15, "SQLite"), ratings, MANY, .count = 200000),
    ROW("ratings-equal",  NS, BETTER(15, "SQLite"), ratings, MANY, .count = 50000,
                                                    .shape = SHAPE_EQUAL),
    ROW("ratings-rising", NS, BETTER(15, "SQLite"), ratings, MANY, .count = 50000,
                                                    .shape = SHAPE_RISING),
    ROW("ratings-wide",   NS, BETTER(15, "SQLite"), ratings, MANY, .count = 20000,
                                                    .shape = SHAPE_WIDE),
    ROW("ratings-boards", NS, BETTER(15, "SQLite"), ratings, .gamers = 10, .boards = 10000,
                                                    .count = 50000),

    /* A long history */
    ROW("rebuild",              MS,    BETTER(2, "SQLite's scan"), rebuild, LONG_LOG),
    ROW("rebuild-sessions",     MS,    BETTER(2, "SQLite's scan"), rebuild, SESSIONS),
    ROW("replay",               MS,    WITHIN(3, "its rebuild"), replay, .count = 10000000),
    ROW("event-bytes",          BYTES, BETTER(2, "SQLite"), event_bytes, LONG_LOG),
    ROW("event-bytes-sessions", BYTES, BETTER(2, "SQLite"), event_bytes, SESSIONS),
    ROW("open-long",            MS,    BETTER(20, "its rebuild"), open_long, LONG_LOG),
    ROW("open-sessions",        MS,    BETTER(20, "its rebuild"), open_long, SESSIONS),
    ROW("open-player",          US,    NO_SLOWER, open_player, PLAYERS_LOG),
    ROW("open-achievements",    US,    NO_SLOWER, open_player, .count = 10000, .days = 20,
                                                  .subjects = 1024),
    ROW("open-year",            US,    NO_SLOWER, open_player, .count = 73000, .days = 365,
                                                  .subjects = 50),

    /* In a browser */
    ROW("browser-award",     US, WITHIN(1.5, "bare IndexedDB"), browser_award, .count = 500),
    ROW("browser-open",      US, WITHIN(1.5, "bare IndexedDB"), browser_opening, .count = 50),
    ROW("browser-open-many", US, WITHIN(1.5, "bare IndexedDB"), browser_opening, .count = 1000),

    /* A large board */
    ROW("rank",          NS,    BETTER(5, "Redis"), rank, MILLION, .count = 100000),
    ROW("rating-change", NS,    BETTER(5, "Redis"), rating_change, MILLION, .count = 100000),
    ROW("row-memory",    BYTES, BETTER(2, "Redis"), row_memory, MILLION),
    ROW("page-around",   NS,    BETTER(2000, "SQLite"), page_around, MILLION),

    /* Each call, small and large */
    ROW("sign-in-small",      NS, NO_SLOWER, calls, .action = ACTION_VISIT, FEW, .count = 1000),
    ROW("sign-in-large",      NS, NO_SLOWER, calls, .action = ACTION_VISIT, MANY, .count = 1000),
    ROW("presence-small",     NS, NO_SLOWER, calls, .action = ACTION_PRESENCE, FEW, .count = 10000),
    ROW("presence-large",     NS, NO_SLOWER, calls, .action = ACTION_PRESENCE, MANY, .count = 10000),
    ROW("stat-report-small",  NS, NO_SLOWER, calls, .action = ACTION_STAT, .count = 20000,
                                             .subjects = 12),
    ROW("stat-report-large",  NS, NO_SLOWER, calls, .action = ACTION_STAT, .count = 20000,
                                             .subjects = 1024),
    ROW("flush-small",        US, NO_SLOWER, calls, .action = ACTION_STAT, .count = 200,
                                             .subjects = 1, .batch = 1),
    ROW("flush-large",        US, NO_SLOWER, calls, .action = ACTION_STAT, .count = 20480,
                                             .subjects = 1024, .batch = 1024),
    ROW("stat-read-small",    NS, NO_SLOWER, stat_read, .subjects = 12),
    ROW("stat-read-large",    NS, NO_SLOWER, stat_read, .subjects = 1024),
    ROW("achievements-small", NS, NO_SLOWER, achievements, .subjects = 12),
    ROW("achievements-large", NS, NO_SLOWER, achievements, .subjects = 1024),
    ROW("profile-small",      NS, NO_SLOWER, profile, .subjects = 12),
    ROW("profile-large",      NS, NO_SLOWER, profile, .subjects = 1024),
    ROW("picture-small",      US, WITHIN(2, "reading the file"), picture, .bytes = 4 << 10),
    ROW("picture-large",      US, WITHIN(2, "reading the file"), picture, .bytes = 1 << 20),
    ROW("page-small",         NS, NO_SLOWER, page, FEW),
    ROW("page-large",         NS, NO_SLOWER, page, MILLION),
    ROW("list-small",         NS, NO_SLOWER, list, FEW),
    ROW("list-large",         NS, NO_SLOWER, list, MILLION),
    ROW("signed-in-small",    NS, NO_SLOWER, signed_in, FEW),
    ROW("signed-in-large",    NS, NO_SLOWER, signed_in, MILLION),
    ROW("page-turn-small",    NS, NO_SLOWER, page_turn, FEW),
    ROW("page-turn-large",    NS, NO_SLOWER, page_turn, MILLION),
    ROW("re-rank-small",      MS, NO_SLOWER, re_rank, FEW, .count = 1000),
    ROW("re-rank-large",      MS, NO_SLOWER, re_rank, MANY, .count = 300000),
    ROW("open-close-small",   US, NO_SLOWER, open_close, PLAYERS_LOG),
    ROW("open-close-large",   US, LINEAR, open_close_growth, MILLION),
    ROW("check",              US, LINEAR, check, .subjects = 1020),
    ROW("import",             MS, LINEAR, import, MANY),
    ROW("export",             MS, LINEAR, export, MANY),

    /* The playlog tool */
    ROW("tool-run",           MS,  LINEAR,   tool_time, .variant = TOOL_RUN, LINES),
    ROW("tool-import",        MS,  LINEAR,   tool_time, .variant = TOOL_IMPORT, .gamers = 300000),
    ROW("tool-log",           MS,  LINEAR,   tool_time, .variant = TOOL_LOG, LINES),
    ROW("tool-audit",         MS,  LINEAR,   tool_time, .variant = TOOL_AUDIT, LINES),
    ROW("tool-bundle",        MS,  LINEAR,   tool_time, .variant = TOOL_BUNDLE, LINES),
    ROW("tool-verify",        MS,  LINEAR,   tool_time, .variant = TOOL_VERIFY, LINES),
    ROW("tool-run-memory",    MIB, CONSTANT, tool_memory, .variant = TOOL_RUN, LINES),
    ROW("tool-import-memory", MIB, LINEAR,   tool_memory, .variant = TOOL_IMPORT, .gamers = 300000),
    ROW("tool-log-memory",    MIB, CONSTANT, tool_memory, .variant = TOOL_LOG, LINES),
    ROW("tool-audit-memory",  MIB, CONSTANT, tool_memory, .variant = TOOL_AUDIT, LINES),
    ROW("tool-bundle-memory", MIB, LINEAR,   tool_memory, .variant = TOOL_BUNDLE, LINES),
    ROW("tool-verify-memory", MIB, CONSTANT, tool_memory, .variant = TOOL_VERIFY, LINES),

    /* A game that records 32 bytes a frame, and a checkpoint each minute */
    ROW("record-frame",       NS,    UNDER(250), recorded_frame, HOURS(3)),
    ROW("record-worst-frame", US,    IN_A_FRAME, worst_recorded_frame, HOURS(1)),
    ROW("record-frame-bytes", BYTES, UNDER(8), tape_bytes, HOURS(3)),
    ROW("checkpoint-1m",      US,    IN_A_FRAME, checkpoint, .bytes = 1 << 20),
    ROW("checkpoint-64m",     MS,    WITHIN(1.5, "a copy"), checkpoint, .bytes = 64 << 20),
    ROW("bundle-3h",          MS,    UNDER(500), bundling_time, HOURS(3)),
    ROW("bundle-worst-frame", US,    IN_A_FRAME, bundling_frame, HOURS(3)),
    ROW("replay-10h",         MS,    UNDER(1000), replay_from_checkpoint, HOURS(10)),

    /* Fuzzing a game: at least 100 runs a second */
    ROW("fuzz-run", MS, UNDER(1000.0 / 100), fuzz_run, .count = 200),

    /* Looking into a store's past, and correcting it */
    INQUIRY("replay", REPLAY),
    INQUIRY("bundle", BUNDLE),
    INQUIRY("history", HISTORY),
    INQUIRY("minimize", MINIMIZE),
    INQUIRY("at", AT),
    INQUIRY("diff", DIFF),
    INQUIRY("log", LOG),
    INQUIRY("audit", AUDIT),
    INQUIRY("why", WHY),
    INQUIRY("verify", VERIFY),
    INQUIRY("revoke", REVOKE),
    INQUIRY("reset", RESET),
    INQUIRY("forget", FORGET),
    INQUIRY("merge", MERGE),
    INQUIRY("compact", COMPACT),
    INQUIRY("backup", BACKUP),
    INQUIRY("salvage", SALVAGE),

#ifdef SERVER_PATH
    /* The server, over TLS */
    ROW("server-mix",            NS,    WITHIN(1 / 0.6, "a TLS echo"), server_mix, MANY, REQUESTS),
    ROW("server-page",           NS,    WITHIN(2, "1,000 rows"), server_page, MILLION, REQUESTS),
    ROW("server-score-memory",   BYTES, UNDER(128), score_memory, .gamers = 10000, .count = 100000),
    ROW("server-channel-memory", BYTES, UNDER(65536), channel_memory, MANY, REQUESTS),
    ROW("server-mix-channels",   NS,    WITHIN(1.1, "no channels"), mix_with_channels, MANY, REQUESTS),
    ROW("sign-up",               US,    WITHIN(1.5, "ten accounts"), sign_up, MILLION, .count = 10000),
    ROW("account-memory",        BYTES, UNDER(500), account_memory, MILLION),
    ROW("player-memory",         BYTES, UNDER(1500), player_memory, .gamers = 10, .count = 100000),
    ROW("deletion-longest-wait", MS,    UNDER(250), deletion_wait, MANY),
    ROW("admin-command",         US,    WITHIN(1.5, "ten accounts"), admin_command, MILLION, .count = 600),
    ROW("admin-command-served",  US,    WITHIN(1.5, "ten accounts"), admin_command, MILLION, .count = 600,
                                        .variant = COMMANDS_BESIDE_SERVER),
    ROW("admin-import",          MS,    UNDER(5000), admin_import, MANY),
    ROW("sync-server-memory",    MIB,   WITHIN(1.1, "a hundredth"), sync_memory, .gamers = 10000,
                                        .count = 10000000),
#endif

#ifdef HAS_CLUSTER
    /* A cluster on PostgreSQL */
    ROW("cluster-mix",      NS, WITHIN(1 / 0.7, "an embedded store"), cluster_mix, MANY, REQUESTS),
    ROW("cluster-read",     NS, WITHIN(1.2, "the writer"), follower_read, MANY, REQUESTS),
    ROW("cluster-new-node", MS, UNDER(10000), new_node, MILLION, REQUESTS),
#endif

#ifdef SERVER_PATH
    /* The console */
    CONSOLE("overview", OVERVIEW),
    CONSOLE("search", SEARCH),
    CONSOLE("player", PLAYER),
    CONSOLE("board", BOARD),
    CONSOLE("bounds", BOUNDS),
    CONSOLE("achievements", ACHIEVEMENTS),
    CONSOLE("reports", REPORTS),
    CONSOLE("log", LOG),
    ROW("console-bystander", US,    WITHIN(2, "no pages"), console_bystander, LONG_LOG),
    ROW("console-start",     MS,    UNDER(15000), console_start, LONG_LOG),
    ROW("console-memory",    BYTES, UNDER(80), console_memory, LONG_LOG),
#endif

#ifdef HAS_LAN
    /* Two games on a LAN */
    ROW("lan-trip",            US, WITHIN(1.5, "bare ENet"), lan_trip, .variant = TRIP_RELIABLE, .count = 5000),
    ROW("lan-trip-unreliable", US, WITHIN(1.5, "bare ENet"), lan_trip, .variant = TRIP_UNRELIABLE, .count = 5000),
#ifdef HAS_VOICE
    ROW("voice-lan-delay",     MS, UNDER(100), lan_voice_delay, .count = 5),
#endif
#endif

#ifdef HAS_ONLINE
    /* A game and its server, over TLS on loopback */
    ROW("online-read",       US, WITHIN(1.3, "bare libcurl"), online_read, FEW, .count = 900),
    ROW("online-write",      US, WITHIN(1.3, "bare libcurl"), online_write, FEW, .count = 900),
    ROW("online-relay-trip", US, UNDER(1000), relay_trip, FEW, .count = 300),
#ifdef HAS_VOICE
    ROW("voice-delay",        MS,    UNDER(100), voice_delay, .gamers = 2, .count = 5),
    ROW("voice-update",       US,    UNDER(250), voice_update, .gamers = 31, .count = 300),
    ROW("voice-full-loss",    COUNT, UNDER(1), voice_loss, .gamers = 31, .count = 100),
#endif

    /* A game's outbox */
    ROW("sync-requests",       COUNT, WITHIN(1, "one request"), sync_requests, FEW, .count = 300),
    ROW("sync-backlog",        NS,    UNDER(1e9 / 50000), backlog, FEW, .count = 100000),
    ROW("sync-backlog-update", US,    IN_A_FRAME, backlog_update, FEW, .count = 100000),
    ROW("sync-idle-backlog",   US,    WITHIN(1.1, "no backlog"), idle_backlog, FEW, .count = 200000),
#endif
};
/* clang-format on */

const size_t benchmark_count = COUNT_OF(benchmarks);
