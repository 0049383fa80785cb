using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using Playlog.Xna;
using Pair = System.Collections.Generic.KeyValuePair<string, object>;

namespace Microsoft.Xna.Framework.GamerServices
{
    /// <summary>An entry's columns. It is also the lock of that entry.</summary>
    public sealed class PropertyDictionary : IDictionary<string, object>
    {
        readonly IDictionary<string, object> values =
            new SortedDictionary<string, object>(StringComparer.Ordinal);

        internal volatile bool HasChanged;

        internal PropertyDictionary(IEnumerable<Pair> columns)
        {
            foreach (Pair column in columns ?? Array.Empty<Pair>())
            {
                object value = column.Value;
                if (value is Playlog.Outcome) value = (LeaderboardOutcome)(Playlog.Outcome)value;
                if (value is byte[]) value = new ColumnStream(this, (byte[])value);
                values.Add(column.Key, value);
            }
        }

        public int Count => values.Count;

        ICollection<string> IDictionary<string, object>.Keys => values.Keys;
        ICollection<object> IDictionary<string, object>.Values => values.Values;
        bool ICollection<Pair>.IsReadOnly => false;

        public object this[string key]
        {
            get { return values[key]; }
            set { Set(key, value); }
        }

        public bool ContainsKey(string key) => values.ContainsKey(key);
        public bool TryGetValue(string key, out object value) => values.TryGetValue(key, out value);
        public IEnumerator<Pair> GetEnumerator() => values.GetEnumerator();

        public int GetValueInt32(string key) => (int)this[key];
        public long GetValueInt64(string key) => (long)this[key];
        public float GetValueSingle(string key) => (float)this[key];
        public double GetValueDouble(string key) => (double)this[key];
        public string GetValueString(string key) => (string)this[key];
        public DateTime GetValueDateTime(string key) => (DateTime)this[key];
        public TimeSpan GetValueTimeSpan(string key) => (TimeSpan)this[key];
        public LeaderboardOutcome GetValueOutcome(string key) => (LeaderboardOutcome)this[key];

        /// <summary>Opens the column at its start, and creates it if it is new.</summary>
        public Stream GetValueStream(string key)
        {
            lock (this)
            {
                byte[] bytes = ContainsKey(key) ? ((ColumnStream)this[key]).ToArray() : new byte[0];
                return (Stream)(values[key] = new ColumnStream(this, bytes));
            }
        }

        public void SetValue(string key, int value) => Set(key, value);
        public void SetValue(string key, long value) => Set(key, value);
        public void SetValue(string key, float value) => Set(key, value);
        public void SetValue(string key, double value) => Set(key, value);
        public void SetValue(string key, string value) => Set(key, value);
        public void SetValue(string key, DateTime value) => Set(key, value);
        public void SetValue(string key, TimeSpan value) => Set(key, value);
        public void SetValue(string key, LeaderboardOutcome value) => Set(key, value);

        void IDictionary<string, object>.Add(string key, object value) => Set(key, value);
        void ICollection<Pair>.Add(Pair pair) => Set(pair.Key, pair.Value);
        bool ICollection<Pair>.Contains(Pair pair) => values.Contains(pair);
        void ICollection<Pair>.CopyTo(Pair[] array, int index) => values.CopyTo(array, index);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        bool IDictionary<string, object>.Remove(string key) => RefuseRemoval();
        bool ICollection<Pair>.Remove(Pair pair) => RefuseRemoval();
        void ICollection<Pair>.Clear() => RefuseRemoval();

        internal void CopyTo(Playlog.Rating rating)
        {
            foreach (Pair column in values) rating.Columns.Add(column.Key, Plain(column.Value));
        }

        static object Plain(object value)
        {
            if (value is LeaderboardOutcome) return (Playlog.Outcome)(LeaderboardOutcome)value;
            return (value as ColumnStream)?.ToArray() ?? value;
        }

        static bool RefuseRemoval()
        {
            throw new NotSupportedException("A column cannot be removed.");
        }

        void Set(string key, object value)
        {
            // This throws here, and not later in an update, for a type that no column has.
            Playlog.Column.TypeOf(Plain(Errors.NotNull(value, nameof(value))));
            lock (this)
            {
                values[key] = value;
                HasChanged = true;
            }
        }

        // Its bytes outlast Dispose. Games write a column whole, so a first write at its start
        // replaces what it held.
        sealed class ColumnStream : MemoryStream
        {
            readonly PropertyDictionary owner;
            bool isWritten;

            public ColumnStream(PropertyDictionary owner, byte[] bytes)
            {
                this.owner = owner;
                base.Write(bytes, 0, bytes.Length);
                Position = 0;
            }

            public override void WriteByte(byte value) => Write(new[] { value }, 0, 1);

            public override void Write(byte[] buffer, int offset, int count)
            {
                lock (owner)
                {
                    Change(Position + count);
                    if (!isWritten && Position == 0) base.SetLength(0);
                    isWritten = true;
                    base.Write(buffer, offset, count);
                }
            }

            public override void SetLength(long value)
            {
                lock (owner)
                {
                    Change(value);
                    base.SetLength(value);
                }
            }

            void Change(long end)
            {
                if (end > Playlog.Rating.StreamMax)
                    throw new ArgumentException(
                        $"A column's stream holds at most {Playlog.Rating.StreamMax} bytes.");
                owner.HasChanged = true;
            }
        }
    }
}
