using System;
using Microsoft.Xna.Framework.GamerServices;
using Playlog;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.Net
{
    public sealed class LocalNetworkGamer : NetworkGamer
    {
        // IsDataAvailable takes the oldest packet from the library, and it waits here.
        readonly Packet packet = new Packet();

        internal LocalNetworkGamer(NetworkSession session, Member member, NetworkMachine machine)
            : base(session, member, machine)
        {
            SignedInGamer = SignedInGamer.Of(member.Gamer);
        }

        public SignedInGamer SignedInGamer { get; }

        public bool IsDataAvailable => !Session.IsDisposed && NextSender() != null;

        public void SendData(byte[] data, SendDataOptions options) => SendData(data, options, null);

        public void SendData(byte[] data, SendDataOptions options, NetworkGamer recipient) =>
            SendData(data, 0, Errors.NotNull(data, nameof(data)).Length, options, recipient);

        public void SendData(byte[] data, int offset, int count, SendDataOptions options) =>
            SendData(data, offset, count, options, null);

        public void SendData(PacketWriter data, SendDataOptions options) =>
            SendData(data, options, null);

        public void SendData(PacketWriter data, SendDataOptions options, NetworkGamer recipient)
        {
            SendData(Errors.NotNull(data, nameof(data)).Data, 0, data.Length, options, recipient);
            data.Clear();
        }

        public void SendData(
            byte[] data, int offset, int count, SendDataOptions options, NetworkGamer recipient)
        {
            Session.CheckUsable();
            Errors.NotNull(data, nameof(data));
            uint to = recipient == null ? Matches.AllMembers : MemberOf(recipient);
            try
            {
                Session.Matches.Send(Here, to, DeliveryOf(options), data, offset, count);
            }
            catch (Exception error) when (Session.IsExcused(error))
            {
                // The packet is lost, as it would have been a moment later.
            }
        }

        public int ReceiveData(byte[] data, out NetworkGamer sender) =>
            ReceiveData(data, 0, out sender);

        public int ReceiveData(byte[] data, int offset, out NetworkGamer sender)
        {
            Session.CheckUsable();
            if (offset < 0 || offset > Errors.NotNull(data, nameof(data)).Length)
                throw new ArgumentOutOfRangeException(nameof(offset));
            sender = NextSender();
            if (sender == null) return 0;
            if (packet.Size > data.Length - offset)
                throw new ArgumentException($"The packet has {packet.Size} bytes.", nameof(data));
            Buffer.BlockCopy(packet.Data, 0, data, offset, packet.Size);
            packet.Sender = 0;
            return packet.Size;
        }

        public int ReceiveData(PacketReader data, out NetworkGamer sender)
        {
            Session.CheckUsable();
            Errors.NotNull(data, nameof(data));
            sender = NextSender();
            data.Fill(packet.Data, sender == null ? 0 : packet.Size);
            if (sender != null) packet.Sender = 0;
            return data.Length;
        }

        public void EnableSendVoice(NetworkGamer remoteGamer, bool enable)
        {
            uint member = MemberOf(Errors.NotNull(remoteGamer, nameof(remoteGamer)));
            Session.Ask(matches => Services.Client.Voice.EnableSend(Here, member, enable));
        }

        public void SendPartyInvites() => Session.Ask(matches => matches.InviteParty(Here));

        static Delivery DeliveryOf(SendDataOptions options)
        {
            switch (options & ~SendDataOptions.Chat)
            {
                case SendDataOptions.None: return Delivery.Unreliable;
                case SendDataOptions.InOrder: return Delivery.InOrder;
                case SendDataOptions.Reliable:
                case SendDataOptions.ReliableInOrder: return Delivery.Reliable;
                default: throw new ArgumentOutOfRangeException(nameof(options));
            }
        }

        uint MemberOf(NetworkGamer gamer)
        {
            if (gamer.Session == Session) return gamer.Member.Id;
            throw new ArgumentException($"{gamer} is of another session.");
        }

        NetworkGamer NextSender()
        {
            while (packet.Sender != 0 || Session.Matches.Receive(Here, packet))
            {
                // A newcomer's packets wait for GamerJoined.
                if (packet.Sender > Session.LastMember) return null;
                NetworkGamer sender = Session.FindMember(packet.Sender);
                if (sender != null) return sender;
                packet.Sender = 0;
            }
            return null;
        }
    }
}
