#include "guide/screens/characters.h"
#include "tests/guide/player.h"

TestSuite(editor, .timeout = TIMEOUT_SECONDS);

#define ACCENT "\xcc\x81"
#define FLAG "\xf0\x9f\x87\xa8\xf0\x9f\x87\xbf"
#define FAMILY "\xf0\x9f\x91\xa9\xe2\x80\x8d\xf0\x9f\x91\xa7\xf0\x9f\x8f\xbd"
#define BOAT "\xf0\x9f\x9a\xa4"

static struct editor editor;

static enum edit_outcome act(enum guide_action action, const char *text)
{
    return editor_act(&editor,
                      &(struct guide_action_event){.action = action, .text = span_of(text)});
}

Test(editor, erasing_takes_a_whole_character)
{
    act(ACTION_TYPE, "ae" ACCENT FLAG FLAG FAMILY "कि");
    const char *const left[] = {"ae" ACCENT FLAG FLAG FAMILY,
                                "ae" ACCENT FLAG FLAG,
                                "ae" ACCENT FLAG,
                                ("ae" ACCENT),
                                "a",
                                ""};
    for (size_t i = 0; i < COUNT_OF(left); i++) {
        cr_assert_eq(act(ACTION_ERASE, NULL), EDIT_TYPED);
        cr_assert_str_eq(editor.text.data, left[i]);
    }
    cr_expect_eq(act(ACTION_ERASE, NULL), EDIT_NOTHING);
}

Test(editor, the_caret_steps_over_whole_characters)
{
    act(ACTION_TYPE, "a" FAMILY "b");
    act(ACTION_CARET_LEFT, NULL);
    act(ACTION_CARET_LEFT, NULL);
    act(ACTION_TYPE, "-");
    act(ACTION_DELETE, NULL);
    cr_expect_str_eq(editor.text.data, "a-b");
}

Test(editor, the_limit_counts_utf16_units_and_keeps_a_pair_together)
{
    for (int i = 0; i < 127; i++)
        cr_assert_eq(act(ACTION_TYPE, BOAT), EDIT_TYPED);
    cr_expect_eq(act(ACTION_TYPE, BOAT), EDIT_REFUSED);
    cr_expect_eq(act(ACTION_TYPE, "e" ACCENT), EDIT_REFUSED);
    cr_expect_eq(act(ACTION_TYPE, "ab"), EDIT_TYPED);
    cr_expect_eq(utf16_units(text_span(&editor.text)), PLAYLOG_DIALOG_TEXT_MAX);
}

Test(editor, pasted_control_characters_and_broken_text_are_left_out)
{
    act(ACTION_TYPE, "one\r\n\ttwo\x1b\xc2\x85");
    cr_expect_eq(act(ACTION_TYPE, "\xc3"), EDIT_REFUSED);
    cr_expect_str_eq(editor.text.data, "onetwo");
}

Test(editor, every_key_of_every_alphabet_types_one_character)
{
    for (int alphabet = 0; alphabet < 5; alphabet++) {
        for (uint32_t key = 0; key < 2 * KEY_SHIFT; key++) {
            editor.is_shifted = key >= KEY_SHIFT;
            struct span text = editor_key_text(&editor, key % KEY_SHIFT);
            cr_assert(span_is_utf8(text) && utf16_units(text) == 1, "alphabet %d, key %u", alphabet,
                      key);
        }
        editor.key = KEY_ALPHABET;
        act(ACTION_ACCEPT, NULL);
    }
    cr_expect_eq(editor.alphabet, 0);
}

Test(editor, no_run_of_edits_leaves_the_caret_inside_a_character)
{
    const char *const texts[] = {"a",  ACCENT, FLAG, "\xf0\x9f\x87\xa8", "\xe2\x80\x8d",
                                 BOAT, FAMILY, "€"};
    uint64_t seed = 7;
    for (int i = 0; i < 20000; i++) {
        enum guide_action action = ACTION_TYPE + random_below(&seed, ACTION_REPORTED - ACTION_TYPE);
        act(i % 3 ? action : ACTION_TYPE, texts[random_below(&seed, COUNT_OF(texts))]);
        struct span text = text_span(&editor.text);
        size_t boundary = 0;
        while (boundary < editor.caret)
            boundary = character_end(text, boundary);
        cr_assert(is_dialog_text(text) && boundary == editor.caret, "at edit %d", i);
    }
}

Test(editor, a_joiner_does_not_bring_a_control_character_in)
{
    act(ACTION_TYPE, "ab\xe2\x80\x8d\nc");
    cr_expect_str_eq(editor.text.data, "ac");
}
