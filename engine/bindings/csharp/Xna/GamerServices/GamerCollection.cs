using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace Microsoft.Xna.Framework.GamerServices
{
    public class GamerCollection<T> : ReadOnlyCollection<T> where T : Gamer
    {
        internal GamerCollection() : base(new List<T>())
        {
        }

        internal new List<T> Items => (List<T>)base.Items;

        public new GamerCollectionEnumerator GetEnumerator() =>
            new GamerCollectionEnumerator(Items);

        /// <summary>It allocates nothing, and outlasts an update in the middle of a loop.</summary>
        public struct GamerCollectionEnumerator : IEnumerator<T>
        {
            readonly List<T> gamers;
            int next;

            internal GamerCollectionEnumerator(List<T> gamers)
            {
                this.gamers = gamers;
                next = 0;
                Current = null;
            }

            public T Current { get; private set; }

            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                Current = next < gamers.Count ? gamers[next++] : null;
                return Current != null;
            }

            void IEnumerator.Reset() => next = 0;

            public void Dispose()
            {
            }
        }
    }

    public sealed class SignedInGamerCollection : GamerCollection<SignedInGamer>
    {
        internal SignedInGamerCollection()
        {
        }

        /// <summary>Null if nobody is signed in as that player.</summary>
        public SignedInGamer this[PlayerIndex index]
        {
            get
            {
                foreach (SignedInGamer gamer in this)
                {
                    if (gamer.PlayerIndex == index) return gamer;
                }
                return null;
            }
        }
    }

    public sealed class FriendCollection : GamerCollection<FriendGamer>, IDisposable
    {
        internal FriendCollection(IEnumerable<Playlog.Friend> friends)
        {
            foreach (Playlog.Friend friend in friends) Items.Add(new FriendGamer(friend));
        }

        public bool IsDisposed { get; private set; }

        public void Dispose()
        {
            IsDisposed = true;
            foreach (FriendGamer friend in this) friend.IsDisposed = true;
        }
    }
}
