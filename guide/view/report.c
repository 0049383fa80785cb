/* The screen that offers a bug report, and then tells what became of it. */
#include "guide/screens/report.h"
#include "guide/view/widgets.h"
#include "io/log/files/reports.h"

static struct span say_paragraphs(struct ui *ui, struct span first, struct span second)
{
    return say_pattern(ui, span_of("{0}\n\n{1}"), first, second);
}

static void word_offer(struct ui *ui, struct dialog *dialog)
{
    const struct report_screen *report = &ui->screen->report;
    bool is_sent = report_sender(ui->viewer.session, ui->screen->player) != 0;
    dialog->icon = report->is_of_crash ? PLAYLOG_ICON_WARNING : PLAYLOG_ICON_ALERT;
    dialog->title = say(ui, report->is_of_crash ? PHRASE_game_crashed : PHRASE_report_problem);
    dialog->text =
        say_paragraphs(ui, say(ui, is_sent ? PHRASE_offer_to_send : PHRASE_offer_to_save),
                       say(ui, PHRASE_report_contents));
    dialog->buttons[BUTTON_REPORT] = say(ui, is_sent ? PHRASE_send_report : PHRASE_keep_report);
    dialog->buttons[BUTTON_DECLINE] = say(ui, PHRASE_no_report);
    dialog->button_count = OFFER_BUTTONS;
    dialog->focus = report->focus;
}

/* A replay has no store, and shows only the folder's name. */
static struct span say_files(struct ui *ui, uint32_t name)
{
    struct span store = span_of(ui->scene->store);
    struct span folder = span_of(REPORTS_FOLDER);
    if (store.size > 0 && span_is_utf8(store))
        folder = say_pattern(ui, span_of("{0}/{1}"), store, folder);
    return say_pattern(ui, span_of("{0}\n{1}" REPORT_BUNDLE "\n{1}" REPORT_SUMMARY), folder,
                       names_get(&ui->viewer.session->report_names, name));
}

static void word_outcome(struct ui *ui, struct dialog *dialog)
{
    static const enum phrase phrases[][2] = {
        [PLAYLOG_REPORT_NONE] = {PHRASE_report_preparing, PHRASE_report_play_on},
        [PLAYLOG_REPORT_FAILED] = {PHRASE_report_not_made, PHRASE_report_nothing_sent},
        [PLAYLOG_REPORT_SAVED] = {PHRASE_report_kept, PHRASE_report_pass_on},
        [PLAYLOG_REPORT_QUEUED] = {PHRASE_report_queued, PHRASE_report_goes_later},
        [PLAYLOG_REPORT_SENT] = {PHRASE_report_sent, PHRASE_report_thanks},
    };
    struct report_outcome outcome = ui->screen->report.outcome;
    dialog->icon = outcome.cause == PLAYLOG_OK ? PLAYLOG_ICON_ALERT : PLAYLOG_ICON_WARNING;
    dialog->title = say(ui, phrases[outcome.state][0]);
    dialog->text = say(ui, phrases[outcome.state][1]);
    dialog->buttons[0] = say(ui, PHRASE_close);
    dialog->button_count = 1;
    if (outcome.state != PLAYLOG_REPORT_SAVED) return;
    if (outcome.cause != PLAYLOG_OK) dialog->title = say(ui, PHRASE_report_not_sent);
    dialog->text = say_paragraphs(ui, dialog->text, say_files(ui, outcome.name));
}

void draw_report_screen(struct ui *ui)
{
    struct dialog dialog = {.text_height_max = 300, .back = PHRASE_close};
    if (ui->screen->report.stage == STAGE_OFFERING)
        word_offer(ui, &dialog);
    else
        word_outcome(ui, &dialog);
    draw_dialog(ui, &dialog);
}
