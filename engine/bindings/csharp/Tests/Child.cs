using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

namespace Playlog.Tests
{
    /// <summary>A process that has run to its end.</summary>
    sealed class Child
    {
        const int LimitInSeconds = 120;

        public int Status { get; private set; }
        public string Output { get; private set; }
        public string Errors { get; private set; }

        /// <summary>Meson's build folder, which has the tool and the server.</summary>
        public static string Build => Environment.GetEnvironmentVariable("TEST_BUILD");

        /// <summary>The repository.</summary>
        public static string Source => Environment.GetEnvironmentVariable("TEST_SOURCE");

        public static ProcessStartInfo Native(string program, params string[] arguments) =>
            new ProcessStartInfo(program, string.Join(" ", arguments.Select(it => $"\"{it}\"")))
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Encoding.UTF8,
            };

        /// <summary>Describes a run of an assembly on the runtime that runs the tests.</summary>
        public static ProcessStartInfo Managed(params string[] arguments) =>
            Native(Environment.GetEnvironmentVariable("TEST_RUNTIME"), arguments);

        /// <summary>Describes a run of a static method, in this test's folder.</summary>
        public static ProcessStartInfo Calling(Action method) =>
            Managed(typeof(Child).Assembly.Location, "--run", Runner.NameOf(method.Method));

        public static Child Run(ProcessStartInfo start, string input = "")
        {
            using (Process process = Process.Start(start))
            {
                Task<string> output = ReadAll(process.StandardOutput);
                Task<string> errors = ReadAll(process.StandardError);
                process.StandardInput.Write(input);
                process.StandardInput.Close();
                if (!process.WaitForExit(1000 * LimitInSeconds)) process.Kill();
                process.WaitForExit();
                return new Child
                {
                    Status = process.ExitCode,
                    Output = output.Result,
                    Errors = errors.Result,
                };
            }
        }

        /// <summary>Runs something that must succeed, and gives its output.</summary>
        public static string OutputOf(ProcessStartInfo start, string input = "")
        {
            Child child = Run(start, input);
            Check.True(child.Status == 0, $"{start.Arguments}: {child.Output}{child.Errors}");
            return child.Output;
        }

        /// <summary>Runs the playlog tool, which must succeed.</summary>
        public static string Tool(params string[] arguments) =>
            OutputOf(Native(Path.Combine(Build, "replay/playlog"), arguments));

        static Task<string> ReadAll(StreamReader reader) =>
            Task.Factory.StartNew(reader.ReadToEnd, TaskCreationOptions.LongRunning);
    }
}
