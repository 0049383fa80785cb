// Getting into an account, and looking after it. docs/accounts.md describes each call.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    public sealed unsafe partial class Client
    {
        public Operation<Gamer> BeginSignInAccount(
            string username, string password, int player = AnyPlayer)
        {
            using (var call = Enter())
                return SigningIn(call, Native.playlog_begin_sign_in_account(Handle, player,
                    call.Text(username), call.Text(password), Operation.Done, call.User, call.Id));
        }

        /// <summary>Makes an account with no password, and signs it in.</summary>
        public Operation<Gamer> BeginSignUp(string gamertag, int player = AnyPlayer)
        {
            using (var call = Enter())
                return SigningIn(call, Native.playlog_begin_sign_up(
                    Handle, player, call.Text(gamertag), Operation.Done, call.User, call.Id));
        }

        /// <summary>Fails unless a new account could have this gamertag.</summary>
        public Operation BeginCheckSignUp([AllowNull] string gamertag)
        {
            using (var call = Enter())
                return call.Begun(Native.playlog_begin_check_sign_up(
                    Handle, call.Text(gamertag), Operation.Done, call.User, call.Id));
        }

        /// <summary>Takes a link code or a recovery code.</summary>
        public Operation<Gamer> BeginSignInWithCode(string code, int player = AnyPlayer)
        {
            using (var call = Enter())
                return SigningIn(call, Native.playlog_begin_sign_in_with_code(
                    Handle, player, call.Text(code), Operation.Done, call.User, call.Id));
        }

        /// <summary>Takes a token of the studio's. A new player also needs a gamertag.</summary>
        public Operation<Gamer> BeginSignInWithToken(
            string token, [AllowNull] string gamertag = null, int player = AnyPlayer)
        {
            using (var call = Enter())
                return SigningIn(call, Native.playlog_begin_sign_in_with_token(Handle, player,
                    call.Text(token), call.Text(gamertag), Operation.Done, call.User, call.Id));
        }

        Operation<Gamer> SigningIn(Call call, Result result) =>
            call.Begun(result, it => GamerOf(it->gamer));
    }

    // `password` is the account's present one, or null if it has none.
    public sealed unsafe partial class Gamer
    {
        public Operation<Account> BeginGetAccount()
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_get_account(
                        call.Client, Id, Operation.Done, call.User, call.Id),
                    it => new Account((playlog_account*)it->@object));
        }

        public Operation BeginLinkToken(string token, [AllowNull] string password)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_link_token(call.Client, Id,
                    call.Text(token), call.Text(password), Operation.Done, call.User, call.Id));
        }

        /// <summary>Ends the sign-in with this id, or with null all but the current one.</summary>
        public Operation BeginEndSignIn([AllowNull] string id)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_end_sign_in(
                    call.Client, Id, call.Text(id), Operation.Done, call.User, call.Id));
        }

        public Operation BeginSetGamertag(string newGamertag)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_set_gamertag(
                    call.Client, Id, call.Text(newGamertag), Operation.Done, call.User, call.Id));
        }

        /// <summary>Null leaves the username, or the password, as it is.</summary>
        public Operation BeginSetLogin([AllowNull] string username, [AllowNull] string newPassword,
            [AllowNull] string password)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_set_login(call.Client, Id,
                    call.Text(username), call.Text(newPassword), call.Text(password),
                    Operation.Done, call.User, call.Id));
        }

        public Operation<string> BeginMakeLinkCode()
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_make_link_code(
                        call.Client, Id, Operation.Done, call.User, call.Id),
                    it => ReadCodes((playlog_codes*)it->@object)[0]);
        }

        public Operation<IReadOnlyList<string>> BeginMakeRecoveryCodes([AllowNull] string password)
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_make_recovery_codes(
                        call.Client, Id, call.Text(password), Operation.Done, call.User, call.Id),
                    it => ReadCodes((playlog_codes*)it->@object));
        }

        /// <summary>Gets what the server holds of the player, as JSON.</summary>
        public Operation<string> BeginExportAccount()
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_export_account(
                        call.Client, Id, Operation.Done, call.User, call.Id),
                    it => Native.Text((byte*)it->@object));
        }

        /// <summary>Erases the account for good, on the server and in this store.</summary>
        public Operation BeginDeleteAccount([AllowNull] string password)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_delete_account(
                    call.Client, Id, call.Text(password), Operation.Done, call.User, call.Id));
        }

        /// <summary>Sends a local profile's progress to this account. Ask the player.</summary>
        public Operation BeginBringProgress(string profile)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_bring_progress(
                    call.Client, Id, call.Text(profile), Operation.Done, call.User, call.Id));
        }

        /// <summary>Notes that the player wants to bring nothing.</summary>
        public void DeclineProgress()
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_decline_progress(call.Client, Id));
        }

        static IReadOnlyList<string> ReadCodes(playlog_codes* codes) =>
            Native.List(codes->items, codes->count, it => Native.Text((byte*)it));
    }

    /// <summary>The ways into an account.</summary>
    public sealed class Account
    {
        internal unsafe Account(playlog_account* it)
        {
            Username = Native.Text(it->username);
            HasPassword = it->has_password != 0;
            AsksForPassword = it->asks_for_password != 0;
            HasToken = it->has_token != 0;
            RecoveryCodes = (int)it->recovery_codes;
            SignIns = Native.List(it->sign_ins, it->sign_in_count,
                signIn => new AccountSignIn((playlog_account_sign_in*)signIn));
        }

        public string Username { get; }
        public bool HasPassword { get; }
        public bool AsksForPassword { get; }
        public bool HasToken { get; }
        public int RecoveryCodes { get; }
        public IReadOnlyList<AccountSignIn> SignIns { get; }
    }

    public sealed class AccountSignIn
    {
        internal unsafe AccountSignIn(playlog_account_sign_in* it)
        {
            Id = Native.Text(it->id);
            Title = Native.Text(it->title);
            Method = it->method;
            LastUsed = new DateTime(it->last_used_ticks, DateTimeKind.Utc);
            IsCurrent = it->is_current != 0;
        }

        public string Id { get; }
        public string Title { get; }
        public SignInMethod Method { get; }
        public DateTime LastUsed { get; }
        public bool IsCurrent { get; }
    }
}
