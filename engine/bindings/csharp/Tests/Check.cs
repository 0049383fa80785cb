using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace Playlog.Tests
{
    static class Check
    {
        public static void True(bool condition, string what = "a check has failed")
        {
            if (!condition) throw new Exception(what);
        }

        public static void Equal<T>(T expected, T actual) =>
            True(Equals(expected, actual), $"expected {expected}, but got {actual}");

        /// <summary>Compares a list with its items' texts, joined by spaces.</summary>
        public static void List<T>(string expected, IEnumerable<T> actual) =>
            Equal(expected, string.Join(" ", actual));

        public static void Contains(string part, string text) =>
            True(text.Contains(part), $"expected \"{part}\" in: {text}");

        /// <summary>The exception must be of this very type.</summary>
        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (Exception error) when (error.GetType() == typeof(T))
            {
                return (T)error;
            }
            throw new Exception($"expected {typeof(T).Name}");
        }

        /// <summary>Repeats a step, such as an update, until the condition holds.</summary>
        public static void Eventually(Action step, Func<bool> condition)
        {
            for (Stopwatch clock = Stopwatch.StartNew(); !condition(); Thread.Sleep(1))
            {
                True(clock.Elapsed.TotalSeconds < 60, "the condition never came true");
                step();
            }
        }
    }
}
