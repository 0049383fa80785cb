// The people that an account knows on its server.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    public sealed unsafe partial class Client
    {
        /// <summary>False from a request that got no answer until one that does.</summary>
        public bool IsConnected
        {
            get { lock (Gate) return Native.playlog_is_connected(Handle) != 0; }
        }

        /// <summary>Looks a gamertag up, as the first account.</summary>
        public Operation<Profile> BeginFindGamer(string gamertag)
        {
            using (var call = Enter())
                return call.Begun(
                    Native.playlog_begin_find_gamer(
                        Handle, call.Text(gamertag), Operation.Done, call.User, call.Id),
                    it => new Profile((playlog_profile*)it->@object));
        }
    }

    // The library keeps each list current, so only the first read after a sign-in can block.
    public sealed unsafe partial class Gamer
    {
        delegate Result ListCall(IntPtr client, uint gamer, playlog_friends** list);

        /// <summary>Friends and requests, by gamertag.</summary>
        public IReadOnlyList<Friend> GetFriends() => GetList(Native.playlog_get_friends);

        public IReadOnlyList<Friend> GetParty() => GetList(Native.playlog_get_party);

        public IReadOnlyList<Friend> GetPartyInviters() =>
            GetList(Native.playlog_get_party_inviters);

        public IReadOnlyList<Friend> GetBlocked() => GetList(Native.playlog_get_blocked);

        public bool IsFriend(string gamertag)
        {
            byte isFriend;
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_is_friend(call.Client, Id, call.Text(gamertag), &isFriend));
            return isFriend != 0;
        }

        /// <summary>Newest first.</summary>
        public IReadOnlyList<Message> GetMessages()
        {
            playlog_messages* messages;
            using (var call = client.Enter())
                call.Check(Native.playlog_get_messages(call.Client, Id, &messages));
            return Native.Take(messages, it => Message.ReadAll((playlog_messages*)it));
        }

        /// <summary>Does what a player can do in the Guide, for a game with its own UI.</summary>
        public Operation BeginAct(SocialAction action, [AllowNull] string subject = null)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_act(call.Client, Id, action,
                    call.Text(subject), Operation.Done, call.User, call.Id));
        }

        public Operation BeginSendMessage(IReadOnlyList<string> gamertags, string text)
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_send_message(call.Client, Id,
                    call.Texts(gamertags), (uint)gamertags.Count, call.Text(text),
                    Operation.Done, call.User, call.Id));
        }

        public Operation BeginReportPlayer(string gamertag, Conduct conduct, string text = "")
        {
            using (var call = client.Enter())
                return call.Begun(Native.playlog_begin_report_player(call.Client, Id,
                    call.Text(gamertag), conduct, call.Text(text),
                    Operation.Done, call.User, call.Id));
        }

        /// <summary>Fetches the Picture of an online profile or achievement, as a PNG.</summary>
        public Operation<byte[]> BeginFetchPicture(string hash)
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_fetch_picture(
                        call.Client, Id, call.Text(hash), Operation.Done, call.User, call.Id),
                    it => Native.Png(it->@object));
        }

        IReadOnlyList<Friend> GetList(ListCall get)
        {
            playlog_friends* list;
            using (var call = client.Enter()) call.Check(get(call.Client, Id, &list));
            return Native.Take(list, it => Friend.ReadAll((playlog_friends*)it));
        }
    }

    public sealed class Friend
    {
        unsafe Friend(playlog_friend* it)
        {
            Gamertag = Native.Text(it->gamertag);
            Flags = (FriendFlags)it->flags;
            PresenceMode = it->presence_mode;
            PresenceText = Native.Text(it->presence_text);
        }

        public string Gamertag { get; }
        public FriendFlags Flags { get; }
        public PresenceMode PresenceMode { get; }
        public string PresenceText { get; }

        internal static unsafe IReadOnlyList<Friend> ReadAll(playlog_friends* all) =>
            Native.List(all->items, all->count, it => new Friend((playlog_friend*)it));
    }

    public sealed class Message
    {
        unsafe Message(playlog_message* it)
        {
            Id = Native.Text(it->id);
            Sender = Native.Text(it->sender);
            Text = Native.Text(it->text);
            SentAt = new DateTime(it->sent_ticks, DateTimeKind.Utc);
            IsRead = it->is_read != 0;
        }

        public string Id { get; }
        public string Sender { get; }
        public string Text { get; }
        public DateTime SentAt { get; }
        public bool IsRead { get; }

        internal static unsafe IReadOnlyList<Message> ReadAll(playlog_messages* all) =>
            Native.List(all->items, all->count, it => new Message((playlog_message*)it));
    }
}
