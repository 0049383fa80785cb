/* The measurements. Each also checks that its sides gave the same answers. */
#ifndef TESTS_BENCH_SUBJECTS_SUBJECTS_H
#define TESTS_BENCH_SUBJECTS_SUBJECTS_H

#include "tests/bench/harness/trial.h"

/* writes.c */
measurement measure_begin;          /* the median call, against a durable transaction */
measurement measure_begin_tail;     /* its 99th percentile, against its median */
measurement measure_blocking_write; /* the median playlog_rate, against an LMDB commit */
measurement measure_ratings;        /* a rating's share of the time to store and rank them all */
measurement measure_calls;          /* a call's share of a flushed run; with `batch`, a batch's */

/* browser.c. A store has `count` achievements. */
measurement measure_browser_award;   /* the mean playlog_award, against a strict transaction */
measurement measure_browser_opening; /* opening and reading the achievements, against the same */

/* idle.c. The variant is an enum counter. */
measurement measure_idle_update;
measurement measure_repeated_award;

/* guide.c. The variant of a count is an enum counter. */
measurement measure_hidden_guide;      /* a count for drawing it, asking for sounds and releases */
measurement measure_guide_page;        /* the mean warm frame of the slowest page, at 4K */
measurement measure_guide_allocations; /* in such frames */
measurement measure_guide_cold;        /* the slowest first frame of a page, at 1080p */
measurement measure_guide_image;       /* a changed frame as one picture, at 1080p */
measurement measure_avatar_editor;     /* the slowest frame after randomising, at 1080p */
measurement measure_avatar_picture;    /* the mean of random avatars, `count` pixels a side */

/* frames.c: the longest playlog_update, by the wall clock */
measurement measure_arrivals;
measurement measure_snapshot;
measurement measure_refold;

/* recording.c. The work's count is of frames. */
measurement measure_recorded_frame;         /* the mean update with its playlog_replayable */
measurement measure_worst_recorded_frame;   /* the longest, by the wall clock */
measurement measure_tape_bytes;             /* on disk, for each frame */
measurement measure_checkpoint;             /* the call, against a memcpy of the work's bytes */
measurement measure_bundling_time;          /* playlog_save_bundle */
measurement measure_bundling_frame;         /* the longest frame while a thread does that */
measurement measure_replay_from_checkpoint; /* from opening the bundle to the last frame */

/* history.c */
measurement measure_rebuild;
measurement measure_event_bytes;
measurement measure_open_long;
measurement measure_replay;

/* opening.c */
measurement measure_open_player; /* through reading all of the player's state */
measurement measure_open_close;
measurement measure_open_close_growth;
measurement measure_re_rank; /* opening with a changed rule, through the first page */

/* ranking.c: in memory on both sides, starting from a gamertag */
measurement measure_rank;
measurement measure_rating_change;
measurement measure_row_memory;

/* reads.c: the mean public call */
measurement measure_stat_read;
measurement measure_achievements;
measurement measure_profile;
measurement measure_picture;
measurement measure_page;
measurement measure_page_around;
measurement measure_page_turn;
measurement measure_list;
measurement measure_signed_in;

/* files.c */
measurement measure_check;
measurement measure_import;
measurement measure_export;

/* shipped.c */
measurement measure_shipped_import;
measurement measure_shipped_check;
measurement measure_shipped_open;

/* Imports the work's achievements as the title of an empty directory, and returns the time. */
double shipped_import(const struct work *work);

#define CNA_FOLDER "cna"

/* Writes a board with a row for each of the work's gamers, as CNA saves it. */
void cna_write_board(const struct work *work);

/* tool.c. The variant is an enum tool_command. */
/* fuzzing.c */
measurement measure_fuzz_run;

/* investigation.c */
enum inquiry {
    INQUIRY_REPLAY,
    INQUIRY_BUNDLE,
    INQUIRY_HISTORY,
    INQUIRY_MINIMIZE,
    INQUIRY_AT,
    INQUIRY_DIFF,
    INQUIRY_LOG,
    INQUIRY_AUDIT,
    INQUIRY_WHY,
    INQUIRY_VERIFY,
    INQUIRY_REVOKE,
    INQUIRY_RESET,
    INQUIRY_FORGET,
    INQUIRY_MERGE,
    INQUIRY_COMPACT,
    INQUIRY_BACKUP,
    INQUIRY_SALVAGE,
};
measurement measure_inquiry;

enum trip_delivery {
    TRIP_RELIABLE,
    TRIP_UNRELIABLE,
};
measurement measure_lan_trip;
measurement measure_lan_voice_delay;

enum tool_command {
    TOOL_RUN,
    TOOL_IMPORT,
    TOOL_LOG,
    TOOL_AUDIT,
    TOOL_BUNDLE,
    TOOL_VERIFY,
};

measurement measure_tool_time;
measurement measure_tool_memory; /* the peak resident size, mapped files included */

/* csharp.c */

enum csharp_work {
    CSHARP_IDLE,
    CSHARP_IDLE_BYTES, /* on the managed heap */
    CSHARP_REPEAT,
    CSHARP_AWARD, /* From this one on, the same call in C is the peer. */
    CSHARP_BEGIN,
    CSHARP_PACKET, /* It is sent and received. */
};

measurement measure_on_mono;
measurement measure_on_dotnet;

#endif
