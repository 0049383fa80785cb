/* The pages that are a list of options: settings, game defaults, the portrait, game content. */
#ifndef GUIDE_SCREENS_PAGES_OPTIONS_H
#define GUIDE_SCREENS_PAGES_OPTIONS_H

#include "guide/screens/portrait.h"
#include "guide/screens/system.h"

enum option_kind {
    OPTION_END,
    OPTION_LINK,
    OPTION_SWITCH,
    OPTION_INVERSE_SWITCH, /* It is on while the setting is off. */
    OPTION_CHOICE,         /* Its values are the phrases that follow its label. */
    OPTION_COLOR,
    OPTION_PART,
    OPTION_SHUFFLE,
    OPTION_EFFECT,
    OPTION_NAME,
    OPTION_ACCOUNT, /* The server keeps this choice. Its values follow its label too. */
};

struct option {
    enum phrase label;
    enum option_kind kind;
    union {
        enum profile_setting setting; /* a switch, a choice or a colour */
        enum page_id page;            /* OPTION_LINK */
        enum portrait_part part;      /* OPTION_PART */
        enum effect_kind effect;      /* OPTION_EFFECT */
        playlog_social_action action; /* OPTION_ACCOUNT */
    };
    enum option_condition {
        SHOWN_ALWAYS,
        SHOWN_OFFLINE,
        SHOWN_TO_ACCOUNT,
        SHOWN_IN_TRIAL,
        SHOWN_IF_NAMED,      /* The gamer can have a display name. */
        SHOWN_WITH_PORTRAIT, /* A local profile gets one of these two. */
        SHOWN_WITHOUT_PORTRAIT,
    } condition;
};

/* Returns the option in this row of a page. Past the last, its kind is OPTION_END. */
const struct option *options_at(struct owner owner, enum page_id page, uint32_t row);

/* Returns the number of the value that an OPTION_ACCOUNT has. */
uint32_t options_account_value(struct owner owner, playlog_social_action action);

#endif
