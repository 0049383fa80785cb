using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Threading;

namespace Playlog
{
    /// <summary>The Guide's screens. One is up at a time.</summary>
    public sealed unsafe partial class Guide
    {
        readonly Client client;

        internal Guide(Client client)
        {
            this.client = client;
        }

        /// <summary>Whether a screen is up. A game pauses then. Toasts do not count.</summary>
        public bool IsVisible
        {
            get { lock (client.Gate) return Native.playlog_guide_is_visible(client.Handle) != 0; }
        }

        /// <summary>
        /// One frame while the game waits for a dialog: pass input on, draw, present and pace.
        /// Returning false cancels the dialog.
        /// </summary>
        [AllowNull, MaybeNull] public Func<bool> ModalFrame { get; set; }

        public ToastPosition ToastPosition
        {
            get
            {
                using (var call = client.Enter())
                    return Native.playlog_guide_toast_position(call.Client);
            }
            set
            {
                using (var call = client.Enter())
                    call.Check(Native.playlog_guide_set_toast_position(call.Client, value));
            }
        }

        public void SetSwitches(GuideSwitches switches)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_guide_set_switches(call.Client, (uint)switches));
        }

        /// <summary>Lets 1, 2 or 4 players sign in.</summary>
        public void ShowSignIn(int panes = 1, bool onlineOnly = false)
        {
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_show_sign_in(call.Client, (uint)panes, Native.Bool(onlineOnly)));
        }

        public void ShowPage(int player, GuidePage page)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_show_page(call.Client, player, page));
        }

        public void ShowGamerCard(int player, string gamertag)
        {
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_show_gamer_card(call.Client, player, call.Text(gamertag)));
        }

        public void ShowFriendRequest(int player, string gamertag)
        {
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_show_friend_request(call.Client, player, call.Text(gamertag)));
        }

        public void ShowPlayerReview(int player, string gamertag)
        {
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_show_player_review(call.Client, player, call.Text(gamertag)));
        }

        public void ShowCompose(int player, string text, IReadOnlyList<string> gamertags)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_show_compose(call.Client, player, call.Text(text),
                    call.Texts(gamertags), (uint)gamertags.Count));
        }

        public void ShowGameInvite(int player, IReadOnlyList<string> gamertags)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_show_game_invite(
                    call.Client, player, call.Texts(gamertags), (uint)gamertags.Count));
        }

        /// <summary>Offers to report a session, by default the running one.</summary>
        public void ShowReport(int player, [AllowNull] string session = null)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_show_report(call.Client, player, call.Text(session)));
        }

        /// <summary>Keeps invitations from opening the Guide, for two minutes at most.</summary>
        public void DelayNotifications(TimeSpan delay)
        {
            var milliseconds = (uint)Math.Max(0, Math.Min(delay.TotalMilliseconds, uint.MaxValue));
            using (var call = client.Enter())
                call.Check(Native.playlog_delay_notifications(call.Client, milliseconds));
        }

        /// <summary>Takes down whatever is up. A dialog completes as cancelled.</summary>
        public void Close()
        {
            using (var call = client.Enter()) call.Check(Native.playlog_guide_close(call.Client));
        }

        /// <summary>The result is the chosen one of up to three buttons, or null.</summary>
        public Operation<int?> BeginMessageBox(int player, string title, string text,
            IReadOnlyList<string> buttons, int focus = 0, Icon icon = Icon.None)
        {
            if (buttons.Count > 3)
                throw new ArgumentException("A message box has 1 to 3 buttons.", nameof(buttons));
            using (var call = client.Enter())
            {
                var box = new playlog_message_box
                {
                    size = (UIntPtr)sizeof(playlog_message_box),
                    player = player,
                    title = call.Text(title),
                    text = call.Text(text),
                    focus = focus,
                    icon = icon,
                };
                for (int i = 0; i < buttons.Count; i++)
                    ((byte**)&box.buttons)[i] = call.Text(buttons[i] ?? "");
                return call.Begun(
                    Native.playlog_begin_message_box(
                        call.Client, &box, Operation.Done, call.User, call.Id),
                    it => ButtonOf((playlog_answer*)it->@object), WaitsFor.Player);
            }
        }

        /// <summary>A password or a private text is not recorded.</summary>
        public Operation<KeyboardAnswer> BeginKeyboard(int player, string title,
            string description = "", string text = "", bool isPassword = false,
            bool isPrivate = false)
        {
            using (var call = client.Enter())
            {
                var keyboard = new playlog_keyboard
                {
                    size = (UIntPtr)sizeof(playlog_keyboard),
                    player = player,
                    title = call.Text(title),
                    description = call.Text(description),
                    text = call.Text(text),
                    is_password = Native.Bool(isPassword),
                    is_private = Native.Bool(isPrivate),
                };
                return call.Begun(
                    Native.playlog_begin_keyboard(
                        call.Client, &keyboard, Operation.Done, call.User, call.Id),
                    it => new KeyboardAnswer((playlog_answer*)it->@object), WaitsFor.Player);
            }
        }

        /// <summary>Takes one step of a wait for a dialog's answer.</summary>
        internal void AwaitPlayer(bool isEndless)
        {
            // On any other thread, the game's own loop goes on and serves the dialog.
            if ((client.UpdatingThread ?? Thread.CurrentThread) != Thread.CurrentThread) return;
            client.Pump();
            if (!IsVisible) return;
            if (ModalFrame == null && isEndless)
                throw new InvalidOperationException(
                    "The dialog is still open, and there is no modal frame to draw it meanwhile.");
            if (ModalFrame != null && !ModalFrame()) Close();
        }

        static int? ButtonOf(playlog_answer* answer) =>
            answer->cancelled != 0 ? (int?)null : answer->button;
    }

    public sealed class KeyboardAnswer
    {
        internal unsafe KeyboardAnswer(playlog_answer* it)
        {
            IsCancelled = it->cancelled != 0;
            Text = Native.Text(it->text);
        }

        public bool IsCancelled { get; }
        public string Text { get; }
    }
}
