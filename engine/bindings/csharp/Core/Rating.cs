using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Playlog
{
    /// <summary>A rating for a board, which is named by a key and a game mode.</summary>
    public sealed class Rating
    {
        /// <summary>The bytes that a byte[] column may have.</summary>
        public const int StreamMax = 256;

        public Rating(string board, long value, int mode = 0)
        {
            Board = board;
            Value = value;
            Mode = mode;
        }

        public string Board { get; }
        public long Value { get; }
        public int Mode { get; }

        /// <summary>
        /// Each is an int, long, float, double, string, DateTime, TimeSpan, Outcome or byte[].
        /// </summary>
        public IDictionary<string, object> Columns { get; } = new Dictionary<string, object>();

        internal unsafe playlog_rating ToNative(Call call)
        {
            var columns = (playlog_column*)call.Allocate(Columns.Count * sizeof(playlog_column));
            int count = 0;
            foreach (var column in Columns)
            {
                columns[count] = Column.ToNative(call, column.Value);
                columns[count++].name = call.Text(column.Key);
            }
            return new playlog_rating
            {
                board = call.Text(Board),
                mode = Mode,
                rating = Value,
                columns = columns,
                column_count = (UIntPtr)count,
            };
        }
    }

    /// <summary>Converts between a column and the .NET value of its type.</summary>
    internal static unsafe class Column
    {
        // They are in the order of ColumnType.
        static readonly Type[] types =
        {
            typeof(int), typeof(long), typeof(float), typeof(double), typeof(string),
            typeof(DateTime), typeof(TimeSpan), typeof(Outcome), typeof(byte[]),
        };

        public static ColumnType TypeOf(object value)
        {
            int index = Array.IndexOf(types, value?.GetType());
            if (index >= 0) return (ColumnType)index;
            throw new ArgumentException($"A column cannot hold {value?.GetType().Name ?? "null"}.");
        }

        public static playlog_column ToNative(Call call, object value)
        {
            ColumnType type = TypeOf(value);
            switch (type)
            {
                case ColumnType.Single:
                case ColumnType.Double:
                    return new playlog_column { type = type, real = Convert.ToDouble(value) };
                case ColumnType.DateTime: return Integer(type, ((DateTime)value).Ticks);
                case ColumnType.TimeSpan: return Integer(type, ((TimeSpan)value).Ticks);
                case ColumnType.String:
                    return Data(call, type, Encoding.UTF8.GetBytes((string)value));
                case ColumnType.Stream: return Data(call, type, (byte[])value);
                default: return Integer(type, Convert.ToInt64(value));
            }
        }

        public static object Read(playlog_column* it)
        {
            switch (it->type)
            {
                case ColumnType.Int32: return (int)it->integer;
                case ColumnType.Int64: return it->integer;
                case ColumnType.Single: return (float)it->real;
                case ColumnType.Double: return it->real;
                case ColumnType.DateTime: return new DateTime(it->integer);
                case ColumnType.TimeSpan: return new TimeSpan(it->integer);
                case ColumnType.Outcome: return (Outcome)it->integer;
                case ColumnType.String:
                    return Encoding.UTF8.GetString(Native.Bytes(it->data, it->size));
                default: return Native.Bytes(it->data, it->size);
            }
        }

        static playlog_column Integer(ColumnType type, long value) =>
            new playlog_column { type = type, integer = value };

        static playlog_column Data(Call call, ColumnType type, byte[] bytes)
        {
            var data = (byte*)call.Allocate(bytes.Length + 1);
            Marshal.Copy(bytes, 0, (IntPtr)data, bytes.Length);
            data[bytes.Length] = 0;
            return new playlog_column { type = type, data = data, size = (UIntPtr)bytes.Length };
        }
    }
}
