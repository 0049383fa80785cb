/* The language in which the system speaks to the user. */
#ifndef IO_SYSTEM_LANGUAGE_H
#define IO_SYSTEM_LANGUAGE_H

struct language_name {
    char text[32];
};

/* Such as "pt_BR". Empty where the environment alone tells the user's language. */
struct language_name system_language(void);

#endif
