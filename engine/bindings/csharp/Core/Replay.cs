// Bug reports that replay.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    public sealed unsafe partial class Client
    {
        /// <summary>
        /// In play, records a value that the game depends on and returns it. In a replay, returns
        /// the recorded one.
        /// </summary>
        public long Replayable(string name, long value)
        {
            Replayable(name, &value, sizeof(long));
            return value;
        }

        public double Replayable(string name, double value)
        {
            Replayable(name, &value, sizeof(double));
            return value;
        }

        /// <summary>Does so for up to 16 KiB, which a replay overwrites.</summary>
        public void Replayable(string name, byte[] data)
        {
            fixed (byte* bytes = data) Replayable(name, bytes, data.Length);
        }

        /// <summary>Records the game's whole state, so that a replay can start here.</summary>
        public void Checkpoint(byte[] state)
        {
            fixed (byte* bytes = state)
            {
                using (var call = Enter())
                    call.Check(Native.playlog_checkpoint(Handle, bytes, (UIntPtr)state.Length));
            }
        }

        /// <summary>Gives the state from which a replay goes on, or null, as in play.</summary>
        [return: MaybeNull]
        public byte[] Restore()
        {
            void* state;
            UIntPtr size;
            using (var call = Enter())
            {
                call.Check(Native.playlog_restore(Handle, &state, &size));
                return state == null ? null : Native.Bytes(state, size);
            }
        }

        /// <summary>Leaves a name in the log, for whoever reads the session.</summary>
        public void Mark(string name)
        {
            using (var call = Enter()) call.Check(Native.playlog_mark(Handle, call.Text(name)));
        }

        /// <summary>Writes the session so far as one file, which replays anywhere.</summary>
        public Operation BeginSaveBundle(string path, BundleStart start = BundleStart.FromStart,
            [AllowNull] Gamer historyOf = null)
        {
            using (var call = Enter())
                return call.Begun(
                    Native.playlog_begin_save_bundle(Handle, call.Text(path), historyOf?.Id ?? 0,
                        start, Operation.Done, call.User, call.Id),
                    it => true, WaitsFor.Disk);
        }

        /// <summary>Writes any session of the store as a bundle. Blocks.</summary>
        public void SaveSession(string session, string path)
        {
            using (var call = Enter())
                call.Check(
                    Native.playlog_save_session(Handle, call.Text(session), call.Text(path)));
        }

        /// <summary>Reports a session, with the player's consent. Notices tell the rest.</summary>
        public void SendReport(string session, [AllowNull] Gamer gamer, string description = "")
        {
            using (var call = Enter())
                call.Check(Native.playlog_send_report(
                    Handle, gamer?.Id ?? 0, call.Text(session), call.Text(description)));
        }

        void Replayable(string name, void* data, int size)
        {
            using (var call = Enter())
                call.Check(Native.playlog_replayable(Handle, call.Text(name), data, (UIntPtr)size));
        }
    }
}
