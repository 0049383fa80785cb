// Who is in a session. The collections change only in Update.
using System;
using System.Collections.Generic;
using Microsoft.Xna.Framework.GamerServices;
using Playlog;

namespace Microsoft.Xna.Framework.Net
{
    public sealed partial class NetworkSession
    {
        readonly Dictionary<uint, NetworkGamer> members = new Dictionary<uint, NetworkGamer>();

        public GamerCollection<NetworkGamer> AllGamers { get; } =
            new GamerCollection<NetworkGamer>();

        public GamerCollection<LocalNetworkGamer> LocalGamers { get; } =
            new GamerCollection<LocalNetworkGamer>();

        public GamerCollection<NetworkGamer> RemoteGamers { get; } =
            new GamerCollection<NetworkGamer>();

        public GamerCollection<NetworkGamer> PreviousGamers { get; } =
            new GamerCollection<NetworkGamer>();

        public NetworkGamer Host { get; private set; }
        public bool IsHost => Host.IsLocal;

        public bool IsEveryoneReady =>
            AllGamers.Count > 0 && AllGamers.Items.TrueForAll(it => it.IsReady);

        /// <summary>Members are numbered as they join. The game knows none after this.</summary>
        internal uint LastMember { get; private set; }

        public NetworkGamer FindGamerById(byte gamerId)
        {
            foreach (NetworkGamer gamer in AllGamers)
            {
                if (gamer.Id == gamerId) return gamer;
            }
            return null;
        }

        /// <summary>Finds one of the present or previous gamers, or gives null.</summary>
        internal NetworkGamer FindMember(uint member)
        {
            members.TryGetValue(member, out var gamer);
            return gamer;
        }

        // Going by id gives the same order on every machine.
        static void Insert<T>(GamerCollection<T> gamers, T gamer) where T : NetworkGamer =>
            gamers.Items.Insert(gamers.Items.FindLastIndex(it => it.Id < gamer.Id) + 1, gamer);

        NetworkGamer Add(Member member)
        {
            NetworkMachine machine =
                AllGamers.Items.Find(it => it.Member.Machine == member.Machine)?.Machine ??
                new NetworkMachine(this);
            NetworkGamer gamer = member.Gamer == null
                ? new NetworkGamer(this, member, machine)
                : new LocalNetworkGamer(this, member, machine);
            members.Add(member.Id, gamer);
            LastMember = Math.Max(LastMember, member.Id);
            Insert(AllGamers, gamer);
            Insert(machine.Gamers, gamer);
            if (gamer.IsLocal)
                Insert(LocalGamers, (LocalNetworkGamer)gamer);
            else
                Insert(RemoteGamers, gamer);
            return gamer;
        }

        void Remove(NetworkGamer gamer)
        {
            gamer.HasLeftSession = true;
            AllGamers.Items.Remove(gamer);
            gamer.Machine.Gamers.Items.Remove(gamer);
            LocalGamers.Items.Remove(gamer as LocalNetworkGamer);
            RemoteGamers.Items.Remove(gamer);
            PreviousGamers.Items.Add(gamer);
            if (PreviousGamers.Count <= MaxPreviousGamers) return;
            members.Remove(PreviousGamers[0].Member.Id);
            PreviousGamers.Items.RemoveAt(0);
        }
    }
}
