/* The system Guide: a sidebar of pages beside the page that is open. */
#ifndef GUIDE_SCREENS_SYSTEM_H
#define GUIDE_SCREENS_SYSTEM_H

#include "guide/screens/guide.h"

#include <assert.h>

/* The owner is the gamer whose Guide is up. */
struct owner {
    const struct viewer *viewer;
    const struct seat *seat;
    const struct system_guide *system; /* NULL for a toast */
};

static inline struct owner owner_of_screen(const struct screen *screen, const struct viewer *viewer)
{
    return (struct owner){viewer, player_seat(viewer->session, screen->player), &screen->system};
}

/* Returns the number of the owner's seat, or 0 once it has signed out. */
static inline uint32_t owner_gamer(struct owner owner)
{
    return owner.seat->is_signed_in ? owner.viewer->session->players[owner.seat->player] : 0;
}

static inline struct decoder owner_rows(struct owner owner, enum service_call list)
{
    return remote_rows(owner.viewer->session, owner_gamer(owner), list);
}

static inline playlog_privileges owner_privileges(struct owner owner)
{
    return seat_privileges(owner.viewer->session, owner_gamer(owner));
}

static inline bool is_owners_gamertag(struct owner owner, struct span gamertag)
{
    return span_equal_ignoring_case(span_of(owner.seat->gamertag), gamertag);
}

/* Returns an account's profile on its server, which is zero until it has come. */
struct profile_row_event account_profile(const struct session *session, uint32_t seat);

static inline struct profile_row_event owner_profile(struct owner owner)
{
    return account_profile(owner.viewer->session, owner_gamer(owner));
}

/* Returns whether the owner's pages are the server's. A local profile's are the store's. */
static inline bool owner_is_online(struct owner owner)
{
    assert(owner.seat); /* A gamer's Guide closes when they sign out. */
    return owner.seat->kind != SEAT_PROFILE;
}

/* Returns the seat that asks the server for the owner, since a guest has no credential. */
static inline uint32_t owner_account(struct owner owner)
{
    assert(owner.seat);
    return owner.seat->kind != SEAT_GUEST ? owner_gamer(owner)
                                          : remote_first_account(owner.viewer->session);
}

struct sidebar {
    enum page_id pages[PAGE_COUNT];
    uint32_t count;
    uint32_t current; /* the open page, or the one that it was reached from */
};

static inline bool title_hides(struct owner owner, enum phrase label)
{
    return owner.viewer->session->guide->hidden & hiding_bit(label);
}

/* Returns whether the Guide leads the owner to a page. A game can show the page all the same. */
bool system_offers(struct owner owner, enum page_id id);

/* Lists the pages of the owner's sidebar, in order: those that are offered, and the open one. */
struct sidebar system_sidebar(struct owner owner);

/* A row of a menu, or a command in a list: its label, and what choosing it does. */
struct menu_action {
    enum phrase label;
    enum menu_action_kind {
        MENU_SEND,
        MENU_EFFECT, /* The screen does not wait for it. */
        MENU_OPEN,
        MENU_ASK,
        MENU_FORM,
        MENU_BACK,
    } kind;
    union {
        struct effect effect; /* MENU_SEND, MENU_EFFECT */
        struct {
            enum page_id page;
            uint32_t row;
        } link;                    /* MENU_OPEN */
        enum question_id question; /* MENU_ASK */
        enum form_id form;         /* MENU_FORM */
    };
};

struct menu;

/* A page's behaviour. Only `count_rows` is required. */
struct page_rules {
    /* Counts the rows that the focus moves through. With none, it stays on the sidebar. */
    uint32_t (*count_rows)(struct owner owner, enum page_id page);
    /* Returns whether the page has anything to offer. If not, it hides itself. */
    bool (*has_content)(struct owner owner, enum page_id page);
    /* Asks for what the page needs from the server. It runs as the page opens, if there is one. */
    void (*open)(struct action_context *context, struct owner owner);
    /* Sees each action, once a click has moved the focus. False leaves it to `accept`, or to the
     * usual moves. */
    bool (*act)(struct action_context *context, struct owner owner);
    /* Handles the choice of a row. */
    void (*accept)(struct action_context *context, struct owner owner, uint32_t row);
    /* Sees each event of an online session while the system Guide is up, on any page. */
    void (*fold)(struct session *session, const struct event *event);
    /* These keep the focus on its row while the server changes the rows. */
    uint64_t (*key_of_row)(struct owner owner, enum page_id page, uint32_t row);
    uint32_t (*row_of_key)(struct owner owner, const struct page_place *place);

    /* These are the contents of a list, of a menu and of a page of options. */
    const struct list_section *sections;
    void (*fill_menu)(struct menu *menu, struct owner owner);
    const struct option *options;
};

#define DECLARE_RULES(id, file, rules, ...) extern const struct page_rules rules;
PAGES(DECLARE_RULES)

/* Returns the page that a playlog_guide_page opens, or PAGE_COUNT. */
enum page_id system_find_page(uint32_t public_page);

/* Makes the system Guide's screen, with the focus on the sidebar. */
struct screen system_screen(uint32_t player, enum page_id page);
void system_act(struct action_context *context);

/* Returns how many rows a page has, and how many are in view. */
struct extent system_extent(struct owner owner, enum page_id page);

/* Runs the `open` rule of the current page. */
void system_page_opened(struct action_context *context);

/* Does the same as the Guide opens at Home, which gives way to the next page if it is empty. */
void system_open_first_page(struct action_context *context);

/* These go to another page, with the focus on this row, and back from one. */
void system_go(struct action_context *context, enum page_id page, uint32_t row);
void system_go_back(struct action_context *context);

/* Returns whether going back from here closes the Guide. */
static inline bool system_ends_here(const struct system_guide *system)
{
    return system->is_on_sidebar || (system->is_direct && system->depth <= 1);
}

/* The first notes which row has the focus. The second finds that row again after the server has
 * changed the rows, so that a press still means what the player saw. */
void system_mark_focus(struct screen *screen, const struct viewer *viewer);
void system_keep_focus(struct screen *screen, const struct viewer *viewer);

/* Asks for an effect whose call the screen then waits for. It refuses while another is pending. */
void system_send(struct action_context *context, struct effect effect);

/* Does what a menu action says. */
void system_run(struct action_context *context, const struct menu_action *action);

/* Opens a page that the sidebar lacks. Going back from it closes the Guide. */
void system_open_directly(struct action_context *context, uint32_t player, enum page_id page,
                          struct selection selection, uint32_t recipients);

/* These put the screen up, for a game's call or for the invitation that is due, if it remains. */
void system_open(struct action_context *context, const struct input *call);
void system_open_invitation(struct action_context *context);

/* Folds any event of a session that has a service. */
void follow_server(struct session *session, const struct event *event);

#endif
