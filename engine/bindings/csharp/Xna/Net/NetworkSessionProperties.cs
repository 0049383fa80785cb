using System;
using System.Collections;
using System.Collections.Generic;
using Playlog;

namespace Microsoft.Xna.Framework.Net
{
    /// <summary>Eight values: those of a session, of a listing, or the game's own.</summary>
    public class NetworkSessionProperties : IList<int?>
    {
        readonly Func<int, int?> get;
        readonly Action<int, int?> set;

        public NetworkSessionProperties()
        {
            var values = new int?[Count];
            get = index => values[index];
            set = (index, value) => values[index] = value;
        }

        /// <summary>With no `set`, they are read-only.</summary>
        internal NetworkSessionProperties(Func<int, int?> get, Action<int, int?> set)
        {
            this.get = get;
            this.set = set;
        }

        public int Count => Matches.PropertyCount;

        bool ICollection<int?>.IsReadOnly => set == null;

        public int? this[int index]
        {
            get { return get(Checked(index)); }
            set
            {
                if (set == null) throw new NotSupportedException("These properties are read-only.");
                set(Checked(index), value);
            }
        }

        public IEnumerator<int?> GetEnumerator()
        {
            for (int i = 0; i < Count; i++) yield return get(i);
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        int IList<int?>.IndexOf(int? item) => Array.IndexOf(ToArray(), item);
        bool ICollection<int?>.Contains(int? item) => Array.IndexOf(ToArray(), item) >= 0;
        void ICollection<int?>.CopyTo(int?[] array, int index) => ToArray().CopyTo(array, index);

        void IList<int?>.Insert(int index, int? item) { throw FixedSize(); }
        void IList<int?>.RemoveAt(int index) { throw FixedSize(); }
        void ICollection<int?>.Add(int? item) { throw FixedSize(); }
        void ICollection<int?>.Clear() { throw FixedSize(); }
        bool ICollection<int?>.Remove(int? item) { throw FixedSize(); }

        internal int?[] ToArray()
        {
            var values = new int?[Count];
            for (int i = 0; i < Count; i++) values[i] = get(i);
            return values;
        }

        static Exception FixedSize() => new NotSupportedException("There are always 8 properties.");

        int Checked(int index)
        {
            if (index < 0 || index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
            return index;
        }
    }
}
