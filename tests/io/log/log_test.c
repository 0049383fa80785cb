#include "engine/history/history.h"
#include "engine/history/verify.h"
#include "engine/history/walk.h"
#include "io/log/append.h"
#include "io/log/changes.h"
#include "io/log/files/snapshot.h"
#include "io/log/frame.h"
#include "tests/replay/tool.h"
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

SANDBOXED_SUITE(log);

static playlog_error error;

struct writer {
    struct appender appender;
    uint64_t sequence;
    playlog_ticks clock;
};

static struct writer open_writer(const char *store, uint8_t id)
{
    struct writer writer = {.appender.session = {{id}}, .clock = 1000};
    assert_ok(log_open(store, LOG_CREATE, &writer.appender.log, &error));
    return writer;
}

static void close_writer(struct writer *writer)
{
    log_close(writer->appender.log);
    appender_free(&writer->appender);
}

/* Appends one commit of `count` ratings, each of which has its sequence number as its value. */
static void append_ratings(struct writer *writer, const char *gamertag, uint32_t count)
{
    struct write_batch write_batch = {0};
    struct span name = span_of(gamertag);
    for (uint32_t i = 0; i < count; i++) {
        struct event event = {.type = EVENT_rating, .time = writer->clock};
        event.rating.board = span_of("score");
        event.rating.rating = (int64_t)++writer->sequence;
        if (!write_batch_add(&write_batch, writer->sequence, &event, &name)) cr_assert_fail();
    }
    cr_assert_eq(log_append(&writer->appender, &write_batch, &error), PLAYLOG_OK, "%s",
                 error.message);
    write_batch_free(&write_batch);
}

static struct digest hash_at(struct log *log, uint64_t position, bool uses_snapshots)
{
    struct history history = {.log = log, .uses_snapshots = uses_snapshots};
    struct state state = {0};
    struct digest hash;
    assert_ok(history_load(&history, position, &state, &error));
    assert_ok(state_hash(&state, &hash, &error));
    state_free(&state);
    return hash;
}

static void take_snapshot(struct log *log)
{
    struct history history = {.log = log};
    struct state state = {0};
    assert_ok(history_load(&history, LOG_END, &state, &error));
    assert_ok(history_save_snapshot(&history, &state, &error));
    state_free(&state);
}

Test(log, reading_creates_no_store)
{
    struct log *log = NULL;
    assert_result(log_open("nowhere", LOG_EXISTING, &log, &error), PLAYLOG_NOT_FOUND);
    assert_result(log_open(".", LOG_EXISTING, &log, &error), PLAYLOG_NOT_FOUND);
    cr_assert(file_status("nowhere").kind == FILE_MISSING);
    cr_assert(file_status("data.mdb").kind == FILE_MISSING);
}

#ifndef _WIN32 /* It has no modes. */
Test(log, a_store_is_private_to_the_user)
{
    struct writer writer = open_writer("store", 1);
    struct stat status;
    cr_assert(stat("store", &status) == 0 && (status.st_mode & 0777) == 0700);
    cr_assert(stat("store/data.mdb", &status) == 0 && (status.st_mode & 0777) == 0600);
    close_writer(&writer);
}
#endif

Test(log, two_writers_give_one_name_one_id)
{
    struct writer first = open_writer("store", 1);
    struct writer second = open_writer("store", 2);
    append_ratings(&first, "Ada", 1);
    append_ratings(&second, "Bo", 1);
    append_ratings(&second, "Ada", 1);
    append_ratings(&first, "Bo", 1);

    struct walk walk;
    assert_ok(walk_start(&walk, first.appender.log, 0, &error));
    for (uint32_t i = 0; i < 4; i++) {
        const struct logged_event *logged = NULL;
        assert_ok(walk_next(&walk, &logged, &error));
        cr_assert_eq(logged->event.rating.gamer, i % 2 + 1);
    }
    cr_assert_eq(names_count(&walk.gamers), 2);
    walk_free(&walk);
    close_writer(&first);
    close_writer(&second);
}

Test(log, stamps_rise_when_the_clock_falls)
{
    struct writer writer = open_writer("store", 1);
    append_ratings(&writer, "Ada", 1);
    writer.clock = 5;
    append_ratings(&writer, "Ada", 1);
    struct log_head head;
    assert_ok(log_read_head(writer.appender.log, &head, &error));
    cr_assert_eq(head.stamp, 1001);
    close_writer(&writer);
}

Test(log, the_map_grows_and_packing_changes_no_position_or_hash)
{
    struct writer writer = open_writer("store", 1);
    struct log *log = writer.appender.log;
    struct log_head early;
    for (uint32_t i = 0; i < 100; i++) {
        append_ratings(&writer, i % 2 ? "Ada" : "Bo", 5000);
        if (i == 1) assert_ok(log_read_head(log, &early, &error));
    }
    cr_assert_gt(file_status("store/data.mdb").size, 4 << 20);
    struct digest before = hash_at(log, 12345, false);
    struct log_head loose;
    assert_ok(log_read_head(log, &loose, &error));

    assert_ok(log_pack(log, false, &error));
    struct log_head head;
    assert_ok(log_read_head(log, &head, &error));
    cr_assert(head.packed_through > 450000 && digest_equal(&head.hash, &loose.hash));
    struct digest after = hash_at(log, 12345, false);
    cr_assert(digest_equal(&before, &after));

    struct verification verification;
    assert_ok(verify_log(log, &early.hash, &verification, &error));
    cr_assert(verification.found_wanted && verification.wanted_position == 10000);
    cr_assert(digest_equal(&verification.head, &head.hash));
    close_writer(&writer);
}

Test(log, a_flipped_bit_in_a_commit_is_reported)
{
    struct writer writer = open_writer("store", 1);
    append_ratings(&writer, "Ada", 3);
    close_writer(&writer);

    struct buffer file = {0};
    assert_ok(file_read("store/data.mdb", SIZE_MAX, &file, &error));
    for (size_t at = 0; at + strlen("score") <= file.size; at++) {
        if (memcmp(file.data + at, "score", strlen("score")) == 0) file.data[at] ^= 1;
    }
    write_file("store/data.mdb", buffer_span(&file));
    buffer_free(&file);

    struct log *log = NULL;
    struct verification verification;
    playlog_result result = log_open("store", LOG_EXISTING, &log, &error);
    if (result == PLAYLOG_OK) result = verify_log(log, NULL, &verification, &error);
    cr_assert_eq(result, PLAYLOG_DAMAGED);
    assert_contains(error.message, "position 3");
    log_close(log);
}

Test(log, a_later_format_is_told_apart_from_damage)
{
    struct buffer value = {0};
    struct frame frame;
    frame_begin(&value, FRAME_HEAD, 1, NULL);
    value.data[4] = FORMAT_VERSION + 1;
    frame_end(&value);
    assert_result(frame_open(buffer_span(&value), &frame), PLAYLOG_NEWER_FORMAT);
    value.data[4]++;
    assert_result(frame_open(buffer_span(&value), &frame), PLAYLOG_DAMAGED);
    buffer_free(&value);
}

Test(log, a_damaged_or_foreign_snapshot_is_passed_over)
{
    static const char *const name = "store/snapshots/0000000000000005";
    struct writer writer = open_writer("store", 1);
    struct writer other = open_writer("other", 2);
    struct log *log = writer.appender.log;
    append_ratings(&writer, "Ada", 5);
    append_ratings(&other, "Bo", 5);
    take_snapshot(log);
    take_snapshot(other.appender.log);

    struct buffer image = {0};
    struct digest expected = hash_at(log, LOG_END, false);
    cr_assert_eq(snapshot_read(log, LOG_END, &image), 5);
    cr_assert_eq(snapshot_read(log, 4, &image), 0);
    file_remove(name);
    cr_assert_eq(rename("other/snapshots/0000000000000005", name), 0);
    cr_assert_eq(snapshot_read(log, LOG_END, &image), 0);
    write_text(name, "PLOG and then nothing");
    struct digest actual = hash_at(log, LOG_END, true);
    cr_assert(digest_equal(&expected, &actual));

    buffer_free(&image);
    close_writer(&writer);
    close_writer(&other);
}

#ifndef _WIN32 /* There a file that is open cannot be overwritten. */
static void overwrite_data_file(struct span bytes)
{
    FILE *file = fopen("store/" DATA_FILE, "wb");
    cr_assert(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
}

/* The copy is from the first commit, and the log is several times what a spare takes at once. */
static struct writer given_long_log(struct buffer *copy)
{
    struct writer writer = open_writer("store", 1);
    append_ratings(&writer, "Quillon", 1);
    assert_ok(file_read("store/" DATA_FILE, SIZE_MAX, copy, &error));
    for (int i = 0; i < 20; i++)
        append_ratings(&writer, "Pell", 4000);
    log_keep_for_game(writer.appender.log);
    return writer;
}

static void expect_put_back(struct writer *writer, struct buffer *copy)
{
    struct log *log = writer->appender.log;
    struct digest before = hash_at(log, LOG_END, false);
    overwrite_data_file(buffer_span(copy));
    buffer_free(copy);
    assert_ok(log_check_files(log, &error));
    close_writer(writer);

    assert_ok(log_open("store", LOG_EXISTING, &log, &error));
    struct digest after = hash_at(log, LOG_END, false);
    cr_expect(digest_equal(&before, &after));
    assert_ok(log_pack(log, true, &error));
    log_close(log);
}

Test(log, a_spare_is_filled_in_steps_while_the_log_grows_and_is_packed)
{
    struct buffer copy = {0};
    struct writer writer = given_long_log(&copy);
    cr_assert(log_fill_spare(writer.appender.log));
    assert_ok(log_pack(writer.appender.log, false, &error));
    do
        append_ratings(&writer, "Wren", 10);
    while (log_fill_spare(writer.appender.log));
    for (int i = 0; i < 10; i++)
        append_ratings(&writer, "Ivo", 4000);
    assert_ok(log_pack(writer.appender.log, false, &error));
    append_ratings(&writer, "Odile", 1);
    expect_put_back(&writer, &copy);
}

Test(log, a_spare_does_not_bring_back_an_erased_name)
{
    struct buffer copy = {0};
    struct writer writer = given_long_log(&copy);
    while (log_fill_spare(writer.appender.log))
        continue;
    assert_ok(log_erase_gamer(writer.appender.log, 1, &error));
    while (log_fill_spare(writer.appender.log))
        continue;
    expect_put_back(&writer, &copy);
    assert_ok(file_read("store/" DATA_FILE, SIZE_MAX, &copy, &error));
    cr_expect_eq(span_find(buffer_span(&copy), span_of("Quillon")), SIZE_MAX);
    buffer_free(&copy);
}

Test(log, an_overwritten_commit_of_another_process_is_not_lost_in_silence)
{
    struct buffer copy = {0};
    struct writer writer = open_writer("store", 1);
    append_ratings(&writer, "Pell", 1);
    assert_ok(file_read("store/" DATA_FILE, SIZE_MAX, &copy, &error));
    tool_output("compact", "--store", "store");
    overwrite_data_file(buffer_span(&copy));
    assert_ok(log_check_files(writer.appender.log, &error));
    cr_assert(log_take_change(writer.appender.log, &(uint32_t){0}, &error));
    assert_contains(error.message, "may be lost");
    buffer_free(&copy);
    close_writer(&writer);
}

Test(log, without_a_whole_spare_no_write_to_an_overwritten_file_succeeds)
{
    struct buffer copy = {0};
    struct writer writer = given_long_log(&copy);
    overwrite_data_file(buffer_span(&copy));
    assert_result(log_erase_gamer(writer.appender.log, 1, &error), PLAYLOG_STORAGE);
    assert_contains(error.message, "overwritten");
    buffer_free(&copy);
    close_writer(&writer);
}
#endif
