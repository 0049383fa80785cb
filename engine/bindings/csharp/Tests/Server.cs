using System;
using System.Diagnostics;
using System.IO;
using System.Text.RegularExpressions;

namespace Playlog.Tests
{
    /// <summary>playlogd on loopback, with the title in the test's folder.</summary>
    sealed class Server : IDisposable
    {
        public const string Password = "a long password";

        readonly Process process;

        /// <summary>Each account's username is its gamertag in lower case.</summary>
        public Server(params string[] gamertags)
        {
            foreach (string gamertag in gamertags) Admin("user", gamertag.ToLower(), gamertag);
            Provision();
            // It ends with the test, however that does.
            process = Process.Start(Child.Native("setpriv", "--pdeathsig", "KILL",
                Program("playlogd"), "--database", "server", "--port", "0", "--insecure-loopback"));
            Match port =
                Regex.Match(process.StandardOutput.ReadLine(), @"(""port"":|^CNA.*:)(\d+)");
            Configuration = new Configuration
            {
                Endpoint = $"http://127.0.0.1:{port.Groups[2].Value}/cna/v1",
                GameId = "tests",
                InsecureLoopback = true,
            };
            process.BeginErrorReadLine();
        }

        public Configuration Configuration { get; }

        public Options Options(string store = Given.Store)
        {
            Options options = Given.Options();
            options.StoreDirectory = store;
            options.Configuration = Configuration;
            return options;
        }

        public static void Provision() => Admin("provision", "tests", ".");

        /// <summary>Stops or resumes the process, by the signal STOP or CONT.</summary>
        public void Signal(string name) =>
            Child.OutputOf(Child.Native("sh", "-c", $"kill -{name} {process.Id}"));

        public void Dispose()
        {
            process.Kill();
            process.WaitForExit();
        }

        static string Program(string name) => Path.Combine(Child.Build, "service", name);

        static void Admin(string command, string first, string second) => Child.OutputOf(
            Child.Native(Program("playlog-admin"), "server", command, first, second),
            command == "user" ? Password + "\n" : "");
    }
}
