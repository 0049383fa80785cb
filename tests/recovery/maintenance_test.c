#include "engine/recovery/backup.h"
#include "engine/recovery/compact.h"
#include "io/lmdb/scrub.h"
#include "io/lmdb/tree_check.h"
#include "io/log/disk/purge.h"
#include "io/log/transaction.h"
#include "tests/recovery/specimen.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(maintenance);

static playlog_error error;

static playlog_result back_up(const char *directory)
{
    struct log *log = NULL;
    struct verification copied;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    playlog_result result = backup_store(log, directory, &copied, &error);
    log_close(log);
    return result;
}

static void compact(void)
{
    struct log *log = NULL;
    struct compaction done;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_done(compact_store(log, (struct erasures){0}, &done, &error));
    log_close(log);
}

Test(maintenance, a_backup_is_the_same_history_in_less_room_with_its_roster)
{
    make_specimen("store", 1);
    compact();
    assert_done(back_up("backups/monday"));
    struct log_head heads[] = {head_of("store"), head_of("backups/monday")};
    cr_assert(digest_equal(&heads[0].hash, &heads[1].hash));
#ifndef _WIN32 /* There both are padded to a mebibyte. */
    cr_assert_lt(file_status("backups/monday/data.mdb").size,
                 file_status("store/data.mdb").size / 2);
#endif

    char *rosters[] = {read_text("store/profiles.json"), read_text("backups/monday/profiles.json")};
    cr_assert_str_eq(rosters[0], rosters[1]);
    free(rosters[0]);
    free(rosters[1]);
    play_award("backups/monday", "Ada", "later");
    assert_contains(visible_state("backups/monday"), "award Ada later\n");
}

Test(maintenance, a_backup_can_outgrow_its_first_map)
{
    struct log *log = NULL;
    assert_done(log_open("store", LOG_CREATE, &log, &error));
    for (int i = 0; i < 20; i++)
        append_award(log, "Ada", "gold", 500000);
    log_close(log);
    assert_done(back_up("backup"));
    struct log_head heads[] = {head_of("store"), head_of("backup")};
    cr_assert(digest_equal(&heads[0].hash, &heads[1].hash));
}

Test(maintenance, a_backup_replaces_no_store)
{
    play_award("store", "Ada", "gold");
    play_award("other", "Bo", "gold");
    assert_result(back_up("other"), PLAYLOG_INVALID_OPERATION);
    assert_result(back_up("store"), PLAYLOG_INVALID_OPERATION);
    cr_assert_str_eq(visible_state("other"), "award Bo gold\n");
}

Test(maintenance, a_damaged_store_is_neither_backed_up_nor_compacted)
{
    struct log *log = NULL;
    struct compaction done;
    play_award("store", "Ada", "doomed");
    play_award("store", "Ada", "gold");
    struct buffer content = read_data("store");
    for (size_t at; (at = span_find(buffer_span(&content), span_of("doomed"))) != SIZE_MAX;)
        content.data[at] ^= 1;
    write_data("store", buffer_span(&content));

    assert_result(back_up("backup"), PLAYLOG_DAMAGED);
    cr_assert_eq(file_status("backup/data.mdb").kind, FILE_MISSING);
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_result(compact_store(log, (struct erasures){0}, &done, &error), PLAYLOG_DAMAGED);
    log_close(log);
    struct buffer after = read_data("store");
    cr_assert(span_equal(buffer_span(&content), buffer_span(&after)));
    buffer_free(&content);
    buffer_free(&after);
}

Test(maintenance, compacting_packs_all_and_changes_no_hash)
{
    make_specimen("store", 1);
    struct log_head before = head_of("store");
    const char *state = visible_state("store");
    compact();
    struct log_head after = head_of("store");
    cr_assert(after.packed_through == after.position && after.loose_bytes == 0);
    cr_assert(digest_equal(&before.hash, &after.hash));
    cr_assert_str_eq(visible_state("store"), state);

    struct buffer content = read_data("store");
    const char start[] = {'P', 'L', 'O', 'G', FORMAT_VERSION, 0, FRAME_COMMIT, 0};
    struct span loose_commit = {start, sizeof start};
    cr_assert_eq(span_find(buffer_span(&content), loose_commit), SIZE_MAX);
    buffer_free(&content);
}

static int play_points(int points)
{
    playlog_client *client = open_store("store");
    playlog_gamer ada = sign_in(client, "Ada");
    for (int i = 0; i < points; i++) {
        assert_ok(playlog_report_stat(client, ada, "points", PLAYLOG_STAT_SUM, 1));
        assert_ok(playlog_flush(client));
    }
    assert_ok(playlog_close(client));
    return 0;
}

Test(maintenance, both_are_safe_beside_a_running_game)
{
    play_award("store", "Ada", "gold");
    pid_t game = spawn_function(play_points, 600);
    for (uint64_t position = 0; !process_has_ended(game);) {
        compact();
        directory_remove_tree("backup");
        assert_done(back_up("backup"));
        cr_assert_geq(head_of("backup").position, position);
        position = head_of("backup").position;
    }
    cr_assert_eq(wait_for_process(game), 0);
    cr_assert_str_eq(visible_state("store"), "award Ada gold\nstat Ada points 600\n");
}

static playlog_result read_through_a_scrub(struct transaction *transaction, void *context)
{
    (void)context;
    struct record record;
    struct frame frame;
    assert_done(log_pack(transaction->log, true, &error));
    assert_result(log_scrub(transaction->log, &error), PLAYLOG_INVALID_OPERATION);
    TRY(record_seek(transaction, RECORD_COMMITS, 1, &record));
    return record_open(transaction, &record, &frame);
}

Test(maintenance, pages_that_a_reader_still_has_are_not_wiped)
{
    struct log *log = NULL;
    play_award("store", "Ada", "gold");
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_done(log_inspect(log, read_through_a_scrub, NULL, &error));
    assert_done(log_scrub(log, &error));
    log_close(log);
}

static const char leftover[] = "Ada-7";

/* Leaves in the gap of each new page what a writer's copy of an unwiped page could hold. */
static playlog_result leave_text_in_gap(void *context, struct lmdb_run run)
{
    const struct lmdb_scrub *scrub = context;
    bool is_old = run.first < scrub->page_count && scrub->is_wiped[run.first];
    if (is_old || run.gap_end - run.gap_start < sizeof leftover) return PLAYLOG_OK;
    uint64_t edge = page_offset(scrub->file, run.first) + run.gap_end - strlen(leftover);
    return data_file_write(scrub->file, edge, span_of(leftover), &error);
}

static bool data_has_leftover(void)
{
    struct buffer content = read_data("store");
    bool has_it = span_find(buffer_span(&content), span_of(leftover)) != SIZE_MAX;
    buffer_free(&content);
    return has_it;
}

Test(maintenance, the_second_wipe_of_gaps_reaches_the_pages_written_since_the_first)
{
    struct log *log = NULL;
    struct data_file file;
    struct lmdb_scrub scrub = {.file = &file};
    make_specimen("store", 1);
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_done(data_file_open(&file, "store/data.mdb", OPEN_TO_WRITE, &error));
    assert_done(data_file_read_metas(&file, &error));
    assert_done(lmdb_scrub_gaps(&scrub, false, &error));
    assert_done(lmdb_scrub_unmark_freed(&scrub, &error));

    append_award(log, "Bob", "gold", 10);
    assert_done(data_file_read_metas(&file, &error));
    struct tree_check_options planting = {.visit = leave_text_in_gap, .context = &scrub};
    assert_done(lmdb_check_trees(&file, &file.newer, &planting, &error));
    cr_assert(data_has_leftover());

    assert_done(lmdb_scrub_gaps(&scrub, true, &error));
    cr_assert_not(data_has_leftover());
    free(scrub.is_wiped);
    data_file_close(&file);
    log_close(log);
}
