#include "engine/corrections/forget.h"
#include "engine/corrections/merge.h"
#include "engine/recovery/salvage.h"
#include "io/log/frame.h"
#include "tests/recovery/search.h"
#include "tests/recovery/specimen.h"

#include <stdio.h>
#include <stdlib.h>

SANDBOXED_SUITE(salvage);

static playlog_error error;
static struct salvage_report report;

static playlog_result try_salvage(void)
{
    salvage_report_free(&report);
    directory_remove_tree("saved");
    return salvage_store("store", "saved", &report, &error);
}

static void spoil_every(const char *text)
{
    struct buffer content = read_data("store");
    size_t at = find_bytes(buffer_span(&content), span_of(text), 0);
    cr_assert_neq(at, SIZE_MAX);
    for (; at != SIZE_MAX; at = find_bytes(buffer_span(&content), span_of(text), at))
        content.data[at] ^= 1;
    write_data("store", buffer_span(&content));
    buffer_free(&content);
}

static void spoil_first_meta(void)
{
    struct buffer content = read_data("store");
    memset(content.data, 0, sizeof(struct lmdb_meta));
    write_data("store", buffer_span(&content));
    buffer_free(&content);
}

/* Spoils every copy of the commit that holds an event, and of a segment that starts with it. */
static void spoil_commit_at(uint64_t position)
{
    struct buffer content = read_data("store");
    struct span start = span_of(FRAME_MAGIC);
    for (size_t at = 0; (at = find_bytes(buffer_span(&content), start, at)) != SIZE_MAX; at++) {
        struct frame frame;
        struct commit commit;
        struct span rest = {content.data + at, content.size - at};
        if (frame_open(frame_at_start(rest), &frame) != PLAYLOG_OK) continue;
        bool holds_it = frame.kind == FRAME_COMMIT && commit_get_body(frame.body, &commit) &&
                        position - frame.first < commit.count;
        if (holds_it || (frame.kind == FRAME_SEGMENT && frame.first == position))
            content.data[at + FRAME_HEADER_SIZE] ^= 1;
    }
    write_data("store", buffer_span(&content));
    buffer_free(&content);
}

static void append_to(const char *store, const char *gamertag, const char *key)
{
    struct log *log = NULL;
    assert_done(log_open(store, LOG_CREATE, &log, &error));
    append_award(log, gamertag, key, 0);
    log_close(log);
}

Test(salvage, an_undamaged_store_comes_out_the_same_and_is_only_read)
{
    make_specimen("store", 1);
    struct log_head head = head_of("store");
    struct buffer before = read_data("store");
    file_remove("store/lock.mdb");

    assert_done(try_salvage());
    struct buffer after = read_data("store");
    cr_assert(span_equal(buffer_span(&before), buffer_span(&after)));
    cr_assert_eq(file_status("store/lock.mdb").kind, FILE_MISSING);
    cr_assert(report.is_end_certain && report.lost_events == 0 && report.lost_names == 0);
    cr_assert_eq(report.recovered_events, head.position);
    struct log_head saved = head_of("saved");
    cr_assert(digest_equal(&saved.hash, &head.hash));
    cr_assert_eq(file_status("saved/profiles.json").size, file_status("store/profiles.json").size);
    buffer_free(&before);
    buffer_free(&after);
}

Test(salvage, it_never_writes_over_a_store_or_makes_one_of_nothing)
{
    play_award("store", "Ada", "gold");
    play_award("other", "Bo", "gold");
    assert_result(salvage_store("store", "other", &report, &error), PLAYLOG_INVALID_OPERATION);
    assert_result(salvage_store("store", "store", &report, &error), PLAYLOG_INVALID_OPERATION);
    cr_assert_str_eq(visible_state("other"), "award Bo gold\n");

    write_data("store", span_of("PLOG, and no more"));
    assert_result(try_salvage(), PLAYLOG_DAMAGED);
    cr_assert_eq(file_status("saved").kind, FILE_MISSING);
}

Test(salvage, what_follows_a_lost_commit_keeps_its_position_and_its_gamer)
{
    append_to("store", "Ada", "one");
    append_to("store", "Bo", "doomed");
    append_to("store", "Bo", "three");
    append_to("store", "Cy", "four");
    spoil_every("doomed");

    assert_done(try_salvage());
    cr_assert(report.lost.count == 1 && report.lost.items[0].first == 2 &&
              report.lost.items[0].last == 2);
    cr_assert(report.recovered_events == 3 && report.lost_names == 0);
    play_award("saved", "Bo", "five");
    cr_assert_str_eq(visible_state("saved"),
                     "award Ada one\naward Bo five\naward Bo three\naward Cy four\n");
}

Test(salvage, a_lost_name_gets_a_placeholder)
{
    append_to("store", "Ada", "one");
    append_to("store", "Quillon", "two");
    spoil_every("Quillon");
    assert_done(try_salvage());
    cr_assert(report.lost_events == 0 && report.lost_names == 1);
    cr_assert_str_eq(visible_state("saved"), "award Ada one\naward Lost 2 two\n");
}

static void add_to_file(struct span bytes)
{
    struct buffer content = read_data("store");
    put_bytes(&content, bytes.data, bytes.size);
    write_data("store", buffer_span(&content));
    buffer_free(&content);
}

/* Its commit, its name and its head are then all in pages that the store does not use. */
static struct buffer pages_of_failed_transaction(void)
{
    copy_store("store", "failed");
    append_to("failed", "Never", "unacknowledged");
    return read_data("failed");
}

Test(salvage, the_commit_of_a_failed_transaction_is_left_out)
{
    append_to("store", "Ada", "one");
    struct buffer failed = pages_of_failed_transaction();
    copy_store("store", "clean");
    add_to_file(buffer_span(&failed));
    assert_done(try_salvage());
    cr_assert_str_eq(visible_state("saved"), "award Ada one\n");

    /* The same holds where another commit has taken its place, even with no meta page to go by. */
    copy_store("clean", "store");
    append_to("store", "Bo", "two");
    append_to("store", "Bo", "three");
    add_to_file(buffer_span(&failed));
    spoil_first_meta();
    assert_done(try_salvage());
    cr_assert(!report.is_end_certain);
    cr_assert_str_eq(visible_state("saved"), "award Ada one\naward Bo three\naward Bo two\n");
    buffer_free(&failed);
}

Test(salvage, a_frame_inside_a_players_bytes_is_not_history)
{
    append_to("store", "Ada", "one");
    copy_store("store", "forged");
    for (int i = 0; i < 2; i++)
        append_to("forged", "Forger", "unearned");
    struct buffer forged = read_data("forged");

    struct appender appender = {.session = {{1}}};
    struct write_batch write_batch = {0};
    struct event carrier = {.type = EVENT_import_end, .import_end.counts = buffer_span(&forged)};
    cr_assert(write_batch_add(&write_batch, 1, &carrier, NULL));
    assert_done(log_open("store", LOG_EXISTING, &appender.log, &error));
    assert_done(log_append(&appender, &write_batch, &error));
    log_close(appender.log);

    spoil_first_meta();
    assert_done(try_salvage());
    cr_assert_str_eq(visible_state("saved"), "award Ada one\n");
    appender_free(&appender);
    write_batch_free(&write_batch);
    buffer_free(&forged);
}

static void forget_quillon(void)
{
    struct locations locations;
    struct forgotten forgotten;
    assert_done(locations_find(NULL, "store", false, &locations, &error));
    assert_done(forget_gamer(&locations, "Quillon", &forgotten, &error));
}

Test(salvage, a_row_from_before_an_erasure_does_not_bring_the_name_back)
{
    append_to("store", "Quillon", "one");
    append_to("store", "Ada", "two");
    struct buffer before = read_data("store");
    forget_quillon();
    add_to_file(buffer_span(&before));
    assert_done(try_salvage());
    cr_assert_null(file_holding("saved", "Quillon"));
    cr_assert_str_eq(visible_state("saved"), "award Ada two\n");
    buffer_free(&before);
}

/* An erasure packs the log. After this, what it adds is not in one segment with the rest. */
static void pack_all(void)
{
    struct log *log = NULL;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    assert_done(log_pack(log, true, &error));
    log_close(log);
}

Test(salvage, a_redacted_commit_is_saved_when_its_redaction_is_lost)
{
    play_award("store", "Quillon", "one");
    struct event revocation = {
        .type = EVENT_award_revocation,
        .award_revocation = {.key = span_of("one"), .reason = span_of("rude")}};
    play_input("store", (struct input){revocation, span_of("Quillon")});
    forget_quillon();
    /* The roster's avatar is redacted too, and may or may not share the revocation's commit. */
    assert_done(try_salvage());
    uint64_t redacted = report.result.redacted_commits;
    cr_assert_gt(redacted, 0);

    spoil_commit_at(head_of("store").position);
    assert_done(try_salvage());
    cr_assert_eq(report.lost_events, 1);
    cr_assert_eq(report.result.redacted_commits, redacted);
}

Test(salvage, a_gamer_stays_erased_when_the_tombstone_is_lost)
{
    append_to("store", "Quillon", "one");
    append_to("store", "Ada", "two");
    pack_all();
    forget_quillon();
    for (uint64_t position = head_of("store").position; position > 2; position--)
        spoil_commit_at(position);
    assert_done(try_salvage());
    cr_assert_eq(report.recovered_events, 2);
    cr_assert_str_eq(visible_state("saved"), "award Ada two\n");
}

static void merge_into(const char *store, const char *from)
{
    struct log *other = NULL;
    struct merge_counts counts;
    struct history ours = {.uses_snapshots = true};
    assert_done(log_open(store, LOG_EXISTING, &ours.log, &error));
    assert_done(log_open(from, LOG_EXISTING, &other, &error));
    assert_done(merge_store(ours, other, NULL, &counts, &error));
    log_close(ours.log);
    log_close(other);
}

Test(salvage, merging_a_backup_restores_what_was_lost)
{
    append_to("store", "Ada", "doomed");
    copy_store("store", "backup");
    append_to("store", "Ada", "later");
    spoil_every("doomed");
    assert_done(try_salvage());
    merge_into("saved", "backup");
    cr_assert_str_eq(visible_state("saved"), "award Ada doomed\naward Ada later\n");
}

static bool is_reported_lost(uint64_t position)
{
    for (uint32_t i = 0; i < report.lost.count; i++) {
        if (position >= report.lost.items[i].first && position <= report.lost.items[i].last)
            return true;
    }
    return !report.is_end_certain && position > report.result.events;
}

/* Each of the original's commits is there as it was, unless it is reported lost. */
static void compare_commits(struct log *original, const char *trial)
{
    struct log *saved = NULL;
    assert_done(log_open("saved", LOG_EXISTING, &saved, &error));
    struct scan originals = scan_after(original, 0);
    struct scan copies = scan_after(saved, 0);
    for (const struct commit *wanted = NULL, *copy = NULL;;) {
        assert_done(scan_next(&originals, &wanted, &error));
        if (!wanted) break;
        if (is_reported_lost(wanted->position)) continue;
        do
            assert_done(scan_next(&copies, &copy, &error));
        while (copy && commit_is_filler(copy));
        cr_assert(copy && copy->position == wanted->position &&
                      session_id_equal(&copy->session, &wanted->session) &&
                      span_equal(copy->events, wanted->events),
                  "%s", trial);
        if (report.lost_names == 0) cr_assert(span_equal(copy->names, wanted->names), "%s", trial);
    }
    scan_free(&originals);
    scan_free(&copies);
    log_close(saved);
}

/* Nothing is lost of which a copy is intact: no commit or segment in the file starts in a gap. */
static void assert_nothing_intact_is_lost(struct span content, const char *trial)
{
    for (size_t at = 0; (at = find_bytes(content, span_of(FRAME_MAGIC), at)) != SIZE_MAX; at++) {
        struct frame frame;
        struct span rest = {content.data + at, content.size - at};
        if (frame_open(frame_at_start(rest), &frame) == PLAYLOG_OK &&
            (frame.kind == FRAME_COMMIT || frame.kind == FRAME_SEGMENT))
            cr_assert(!is_reported_lost(frame.first), "%s", trial);
    }
}

static void sweep_pages(uint32_t round, uint32_t sample_one_in)
{
    struct log *original = NULL;
    directory_remove_tree("original");
    make_specimen("original", round);
    struct buffer sound = read_data("original");
    size_t page_size = describe_data("original").page_size;
    assert_done(log_open("original", LOG_EXISTING, &original, &error));

    uint64_t seed = round;
    uint32_t trials = 0;
    uint32_t with_losses = 0;
    for (size_t page = 0; page < sound.size / page_size; page++) {
        for (enum damage damage = 0; damage <= DAMAGE_ANY_BIT; damage++) {
            if (random_below(&seed, sample_one_in) != 0) continue;
            char trial[64];
            (void)snprintf(trial, sizeof trial, "round %u, page %zu, damage %d", round, page,
                           damage);
            struct buffer copy = damaged_copy(buffer_span(&sound), page_size, page, damage, &seed);
            write_data("store", buffer_span(&copy));
            playlog_result result = try_salvage();
            assert_nothing_intact_is_lost(buffer_span(&copy), trial);
            buffer_free(&copy);
            trials++;
            with_losses += report.lost_events > 0 || result != PLAYLOG_OK;
            if (damage == DAMAGE_CUT && result == PLAYLOG_DAMAGED && report.recovered_events == 0)
                continue;
            cr_assert_eq(result, PLAYLOG_OK, "%s: %s", trial, error.message);
            compare_commits(original, trial);
            play_award("saved", "Survivor", "after");
        }
    }
    cr_assert_gt(with_losses, 0);
    cr_log_info("round %u: %u salvaged, %u of them with losses", round, trials, with_losses);
    log_close(original);
    buffer_free(&sound);
}

Test(salvage, all_that_is_intact_is_recovered_whichever_page_is_damaged)
{
    if (damage_rounds() == 0) sweep_pages(0, 16);
    for (uint32_t round = 1; round <= damage_rounds(); round++)
        sweep_pages(round, 1);
}
