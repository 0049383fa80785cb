// Sending and receiving in a match. Neither allocates.
using System;
using System.Runtime.InteropServices;

namespace Playlog
{
    [NativeEnum("PLAYLOG_")]
    public enum Delivery
    {
        Unreliable, Reliable, InOrder
    }

    public sealed unsafe partial class Matches
    {
        /// <summary>As a recipient: every member, the sender too.</summary>
        public const uint AllMembers = 0;

        /// <summary>Queues a packet for the next update.</summary>
        public void Send(Gamer from, uint to, Delivery delivery, byte[] data, int offset, int count)
        {
            if (offset < 0 || count < 0 || count > data.Length - offset)
                throw new ArgumentException("The offset and count are not within the data.");
            fixed (byte* bytes = data)
            using (var call = client.Enter())
                call.Check(Native.playlog_send(
                    call.Client, from.Id, to, delivery, bytes + offset, (UIntPtr)(uint)count));
        }

        /// <summary>Moves a gamer's oldest packet into `packet`, or returns false.</summary>
        public bool Receive(Gamer gamer, Packet packet)
        {
            using (var call = client.Enter())
            {
                playlog_packet native;
                call.Check(Native.playlog_receive(call.Client, gamer.Id, &native));
                packet.Fill(&native);
                return native.sender != 0;
            }
        }

        public Traffic GetTraffic()
        {
            var it = new playlog_traffic { size = (UIntPtr)sizeof(playlog_traffic) };
            using (var call = client.Enter())
                call.Check(Native.playlog_get_traffic(call.Client, &it));
            return new Traffic(it);
        }

        /// <summary>Delays all that this machine sends, and loses a share of it.</summary>
        public void SimulateNetwork(TimeSpan latency, float loss)
        {
            double milliseconds = latency.TotalMilliseconds;
            bool fits = milliseconds >= 0 && milliseconds < uint.MaxValue;
            using (var call = client.Enter())
                call.Check(Native.playlog_simulate_network(
                    call.Client, fits ? (uint)milliseconds : uint.MaxValue, loss));
        }
    }

    /// <summary>Room for one packet. Use it again for the next.</summary>
    public sealed unsafe class Packet
    {
        /// <summary>A member's Id, or 0 if there was no packet.</summary>
        public uint Sender { get; internal set; }

        /// <summary>Its first Size bytes are the packet.</summary>
        public byte[] Data { get; private set; } = Array.Empty<byte>();

        public int Size { get; private set; }

        internal void Fill(playlog_packet* it)
        {
            Sender = it->sender;
            Size = (int)it->size;
            if (Size > Data.Length) Data = new byte[Math.Max(Size, 2 * Data.Length)];
            if (Size > 0) Marshal.Copy((IntPtr)it->data, Data, 0, Size);
        }
    }

    public unsafe struct Traffic
    {
        readonly playlog_traffic it;

        internal Traffic(playlog_traffic it)
        {
            this.it = it;
        }

        public int BytesPerSecondSent => (int)it.bytes_per_second_sent;
        public int BytesPerSecondReceived => (int)it.bytes_per_second_received;

        /// <summary>Zero for a member of this machine, and until it has been measured.</summary>
        public TimeSpan RoundTripTo(Member member)
        {
            playlog_traffic copy = it;
            return Microseconds(copy.round_trip_us[member.Ordinal]);
        }

        internal static TimeSpan Microseconds(uint count) => new TimeSpan(10L * count);
    }
}
