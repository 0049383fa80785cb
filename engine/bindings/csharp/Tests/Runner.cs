// Runs each test in a process and a folder of its own, as XNA's classes are static.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Playlog.Tests
{
    /// <summary>Marks a static method with no parameters as a test.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class TestAttribute : Attribute { }

    static class Runner
    {
        const BindingFlags Static =
            BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>With --run, calls one method. Otherwise runs the tests that match.</summary>
        static int Main(string[] arguments)
        {
            if (arguments.Length == 2 && arguments[0] == "--run")
            {
                string[] name = arguments[1].Split('.');
                MethodInfo method =
                    Type.GetType("Playlog.Tests." + name[0]).GetMethod(name[1], Static);
                ((Action)Delegate.CreateDelegate(typeof(Action), method))();
                return 0;
            }

            string[] tests = typeof(Runner).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods(Static))
                .Where(method => method.IsDefined(typeof(TestAttribute)))
                .Select(NameOf)
                .Where(name => Regex.IsMatch(name, arguments.FirstOrDefault() ?? ""))
                .ToArray();
            int failed = tests.AsParallel().Count(test => !Passes(test));
            Console.WriteLine($"[====] Synthesis: Tested: {tests.Length} | " +
                $"Passing: {tests.Length - failed} | Failing: {failed} | Crashing: 0");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        public static string NameOf(MethodInfo method) =>
            $"{method.DeclaringType.Name}.{method.Name}";

        static bool Passes(string test)
        {
            string sandbox =
                Path.Combine(Path.GetTempPath(), "playlog-" + Path.GetRandomFileName());
            Directory.CreateDirectory(sandbox);
            ProcessStartInfo start = Child.Managed(typeof(Runner).Assembly.Location, "--run", test);
            foreach (string name in start.Environment.Keys.ToList())
            {
                if (Regex.IsMatch(name, "^(CNA_|PLAYLOG_|XDG_|LOCALAPPDATA$|LC_|LANG|TZ$|DBUS_)"))
                    start.Environment.Remove(name);
            }
            start.Environment["PLAYLOG_LAN"] = "0";
            start.Environment["HOME"] = start.WorkingDirectory = sandbox;
            Child child = Child.Run(start);
            Directory.Delete(sandbox, true);
            if (child.Status != 0)
                Console.WriteLine($"[FAIL] {test}\n{child.Output}{child.Errors}");
            return child.Status == 0;
        }
    }
}
