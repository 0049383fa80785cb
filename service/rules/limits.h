/* The capacities and throttles of the server's rules. Each is a flag of playlogd. */
#ifndef SERVICE_RULES_LIMITS_H
#define SERVICE_RULES_LIMITS_H

#include <stdint.h>

/* Each row is LIMIT(member, flag, default, help). */
/* clang-format off */
#define RULE_LIMITS(LIMIT)                                                                         \
    LIMIT(sign_ins, "sign-ins-per-minute", 256, "Sign-ins and refreshes from one address")         \
    LIMIT(wrong_passwords, "wrong-passwords-per-minute", 10, "For one username and address")       \
    LIMIT(sign_in_addresses, "sign-in-addresses", 4096, "Addresses that may sign in in a minute")  \
    LIMIT(waiting_passwords, "waiting-passwords", 256, "Sign-ins that may wait for their check")   \
    LIMIT(sign_ups, "sign-ups-per-hour", 20, "New accounts from one address")                      \
    LIMIT(title_sign_ups, "title-sign-ups-per-hour", 20000, "New accounts in one title")           \
    LIMIT(wrong_codes, "wrong-codes-per-hour", 20, "Link and recovery codes from one address")     \
    LIMIT(title_wrong_codes, "title-wrong-codes-per-hour", 3600, "Of each kind, in one title")     \
    LIMIT(account_changes, "account-changes-per-hour", 60, "New names, passwords and codes")       \
    LIMIT(renames, "renames-per-month", 3, "Gamertags that one account gives up")                  \
    LIMIT(ignored, "request-ids-per-title", 0, "Has no effect")                                    \
    LIMIT(account_requests, "request-ids-per-account", 20000, "New request IDs in a day")          \
    LIMIT(account_facts, "facts-per-account", 5000000, "Facts that an account syncs in a day")     \
    LIMIT(late_hours, "late-rating-hours", 48, "How long a closed season takes late ratings")      \
    LIMIT(download_mib, "download-mib-per-hour", 1024, "Files for one account and title")          \
    LIMIT(upload_mib, "upload-mib-per-day", 1024, "Uploads from one account to a title")           \
    LIMIT(account_upload_mib, "upload-mib-per-account", 1024, "Those kept of it in a title")       \
    LIMIT(title_upload_mib, "upload-mib-per-title", 8192, "A title's reports, or its proofs")      \
    LIMIT(upload_days, "upload-days", 90, "How long a report is kept")                             \
    LIMIT(title_matches, "sessions-per-title", 1024, "Sessions in a title's directory")            \
    LIMIT(title_invitations, "invitations-per-title", 16384, "Invitations stored for a title")     \
    LIMIT(title_tickets, "tickets-per-title", 8192, "Relay tickets and grants of a title")
/* clang-format on */

#define DECLARE_LIMIT(member, flag, value, help) uint32_t member;
struct rule_limits {
    RULE_LIMITS(DECLARE_LIMIT)
};

#define DEFAULT_LIMIT(member, flag, value, help) .member = (value),
#define DEFAULT_RULE_LIMITS ((struct rule_limits){RULE_LIMITS(DEFAULT_LIMIT)})

#endif
