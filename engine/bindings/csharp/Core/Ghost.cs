using System.Collections.Generic;

namespace Playlog
{
    /// <summary>A proven run, from its last checkpoint to its rating.</summary>
    public sealed class Ghost
    {
        internal unsafe Ghost(playlog_ghost* it)
        {
            GameVersion = Native.Text(it->game_version);
            Checkpoint = Native.Bytes(it->checkpoint, it->checkpoint_size);
            var inputs = new GhostInput[it->input_count];
            for (int i = 0; i < inputs.Length; i++) inputs[i] = new GhostInput(it->inputs + i);
            Inputs = inputs;
        }

        public string GameVersion { get; }

        /// <summary>Empty if the run began with its session.</summary>
        public byte[] Checkpoint { get; }

        public IReadOnlyList<GhostInput> Inputs { get; }
    }

    /// <summary>What a run passed to Client.Replayable in one call.</summary>
    public sealed class GhostInput
    {
        internal unsafe GhostInput(playlog_ghost_input* it)
        {
            Name = Native.Text(it->name);
            Data = Native.Bytes(it->data, it->size);
            Update = (long)it->update;
        }

        public string Name { get; }
        public byte[] Data { get; }

        /// <summary>The updates that had begun since the checkpoint.</summary>
        public long Update { get; }
    }

    public sealed unsafe partial class Gamer
    {
        /// <summary>Fetches the run that an entry's Ghost names.</summary>
        public Operation<Ghost> BeginFetchGhost(string id)
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_fetch_ghost(
                        call.Client, Id, call.Text(id), Operation.Done, call.User, call.Id),
                    it => new Ghost((playlog_ghost*)it->@object));
        }
    }
}
