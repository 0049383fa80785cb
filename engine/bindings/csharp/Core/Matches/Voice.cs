using System;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    [Flags, NativeEnum("PLAYLOG_VOICE_")]
    public enum VoiceFlags
    {
        Present = 1 << 0, Talking = 1 << 1, Muted = 1 << 2, Blocked = 1 << 3, NotSent = 1 << 4
    }

    [NativeEnum("PLAYLOG_VOICE_")]
    public enum VoiceMode
    {
        Open, PushToTalk, Off
    }

    /// <summary>The calls of playlog/voice.h. Samples are mono, at Guide.SampleRate.</summary>
    public sealed unsafe class Voice
    {
        /// <summary>The device that all players share. Their own headsets are 0 to 3.</summary>
        public const int SharedDevice = -1;

        readonly Client client;

        internal Voice(Client client)
        {
            this.client = client;
        }

        /// <summary>Voice is off until a game asks for it.</summary>
        public void Enable(bool enabled)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_enable_voice(call.Client, Native.Bool(enabled)));
        }

        /// <summary>How a gamer sees a member, or with null how any gamer here does.</summary>
        public VoiceFlags GetFlags([AllowNull] Gamer gamer, uint member)
        {
            lock (client.Gate)
                return (VoiceFlags)Native.playlog_get_voice(client.Handle, gamer?.Id ?? 0, member);
        }

        public void Mute(Gamer gamer, uint member, bool muted)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_mute(call.Client, gamer.Id, member, Native.Bool(muted)));
        }

        /// <summary>Chooses whether a member hears a gamer, as for a team's chat.</summary>
        public void EnableSend(Gamer gamer, uint member, bool enabled)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_enable_send_voice(
                    call.Client, gamer.Id, member, Native.Bool(enabled)));
        }

        public VoiceMode GetMode(Gamer gamer)
        {
            VoiceMode mode;
            using (var call = client.Enter())
                call.Check(Native.playlog_get_voice_mode(call.Client, gamer.Id, &mode));
            return mode;
        }

        public void SetMode(Gamer gamer, VoiceMode mode)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_set_voice_mode(call.Client, gamer.Id, mode));
        }

        public void PushToTalk(int player, bool isHeld)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_push_to_talk(call.Client, player, Native.Bool(isHeld)));
        }

        /// <summary>Ask after each update, and close the device when it is false.</summary>
        public bool WantsMicrophone(int device)
        {
            using (var call = client.Enter())
                return Native.playlog_voice_wants_microphone(call.Client, device) != 0;
        }

        /// <summary>Takes what a microphone has captured.</summary>
        public void Capture(int device, short[] samples, int count)
        {
            fixed (short* first = samples)
            using (var call = client.Enter())
                Native.playlog_voice_capture(call.Client, device, first, Within(samples, count));
        }

        /// <summary>Fills the samples with what a speaker should play.</summary>
        public void Play(int device, short[] samples, int count)
        {
            fixed (short* first = samples)
            using (var call = client.Enter())
                Native.playlog_voice_play(call.Client, device, first, Within(samples, count));
        }

        static UIntPtr Within(short[] samples, int count)
        {
            if ((uint)count > samples.Length) throw new ArgumentOutOfRangeException(nameof(count));
            return (UIntPtr)(uint)count;
        }
    }
}
