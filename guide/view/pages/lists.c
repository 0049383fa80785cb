/* The lists of friends, of the party, of recent players and of messages. */
#include "guide/screens/pages/lists.h"
#include "guide/view/pages/pages.h"

static void draw_command(struct ui *ui, struct box box, struct box picture,
                         const struct list_entry *entry)
{
    enum icon icon = ICON_PLUS;
    if (entry->kind == ENTRY_INVITE_RECIPIENTS) icon = ICON_LETTER;
    if (entry->kind == ENTRY_PARTY_MATCHES) icon = ICON_RIGHT;
    if (entry->kind == ENTRY_LEAVE_PARTY) icon = ICON_LEFT;
    draw_framed_icon(ui, picture, 13, icon);
    uint32_t count = ui->screen->system.recipients;
    struct span label = say_count(ui, entry->command->label, count);
    if (entry->kind == ENTRY_INVITE_RECIPIENTS && count == 1 && ui->scene->recipient)
        label = say_with(ui, PHRASE_invite_gamer, span_of(ui->scene->recipient));
    draw_text(ui, label, box, plain(18, COLOR_TEXT));
}

/* Returns the text that stands at the right of a name. */
static struct status_text tag_of(struct ui *ui, const struct event *row)
{
    if (row->type != EVENT_friend_row)
        return (struct status_text){say_item_age(ui, row),
                                    is_new_item(row) ? COLOR_ACCENT : COLOR_FAINT};
    if (row->friend_row.flags & PLAYLOG_FRIEND_INVITE_SENT)
        return (struct status_text){say(ui, PHRASE_invited), COLOR_MUTED};
    if (row->friend_row.flags & PLAYLOG_FRIEND_JOINABLE)
        return (struct status_text){say(ui, PHRASE_joinable), COLOR_GOOD};
    if (row->friend_row.flags & PLAYLOG_FRIEND_LEADS_PARTY)
        return (struct status_text){say(ui, PHRASE_leader), COLOR_MUTED};
    return (struct status_text){0};
}

static void draw_entry(struct ui *ui, struct list_row row, const void *context)
{
    const struct owner *owner = context;
    struct list_entry entry = lists_entry(*owner, owner->system->place.page, row.number);
    struct box box = inset(row.box, 7, 7);
    struct box picture = cut_left(&box, box.height);
    box = inset(box, 12, 0);
    if (entry.command) {
        draw_command(ui, box, picture, &entry);
        return;
    }
    struct span gamertag = row_gamertag(ui->viewer.session, &entry.row);
    draw_face(ui, picture, owner_gamer(*owner), gamertag);
    struct box above = entry.kind == ENTRY_RECENT ? box : cut_top(&box, 24);
    struct status_text tag = tag_of(ui, &entry.row);
    if (tag.text.size > 0)
        draw_text(ui, tag.text, cut_right(&above, 120), to_right(plain(14, tag.tint)));
    draw_text(ui, say_gamer(ui, owner_gamer(*owner), gamertag), above,
              unshrunk(bold(18, COLOR_TEXT)));

    if (entry.kind == ENTRY_RECENT) return;
    if (entry.kind == ENTRY_BLOCKED)
        draw_status(ui, box, (struct status_text){say(ui, PHRASE_blocked), COLOR_FAINT});
    else if (entry.row.type == EVENT_friend_row)
        draw_status(ui, box, status_of_friend(ui, &entry.row.friend_row));
    else if (is_new_item(&entry.row))
        draw_status(ui, box, (struct status_text){say_item(ui, &entry.row), COLOR_ACCENT});
    else
        draw_text(ui, say_item(ui, &entry.row), box, down_to(plain(16, COLOR_FAINT), 14));
}

void draw_list(struct ui *ui, struct page_frame *page)
{
    draw_rows(ui, page->body, page->rows, draw_entry, &page->owner);
    uint32_t count = page->rows.extent.rows;
    if (count > 1 || (count == 1 && !lists_entry(page->owner, page->id, 0).command)) return;
    cut_top(&page->body, (float)count * page->body.height / (float)page->rows.extent.visible);
    draw_empty_page(ui, page);
}
