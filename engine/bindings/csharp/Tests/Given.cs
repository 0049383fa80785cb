// What the tests of XNA's classes start from, and how they play.
using System;
using System.IO;
using System.Linq;
using Microsoft.Xna.Framework.GamerServices;
using Playlog.Xna;
using XnaGamer = Microsoft.Xna.Framework.GamerServices.Gamer;

namespace Playlog.Tests
{
    static class Given
    {
        public const string Store = "store";

        /// <summary>The store and the title are in the test's own folder.</summary>
        public static Options Options() => new Options("tests")
        {
            StoreDirectory = Store,
            TitleDirectory = ".",
        };

        /// <summary>Writes a file of the title, with each ' as ".</summary>
        public static void TitleFile(string name, string json)
        {
            Directory.CreateDirectory("GamerServices");
            File.WriteAllText("GamerServices/" + name, json.Replace('\'', '"'));
        }

        public static void Catalog() => TitleFile("Achievements.json",
            "[{'key':'first','name':'Première','description':'Begin.','score':10}," +
            "{'key':'far','name':'Far','description':'Walk.','score':5," +
            "'stat':'steps','threshold':100}]");

        public static void Dispatcher(Options options = null)
        {
            Services.Options = options ?? Options();
            GamerServicesDispatcher.Initialize(null);
        }

        /// <summary>Initializes the dispatcher if need be, and signs a profile in.</summary>
        public static SignedInGamer Player(string gamertag = "Pell")
        {
            if (!GamerServicesDispatcher.IsInitialized) Dispatcher();
            return Announced(Services.Client.SignIn(gamertag));
        }

        public static SignedInGamer Announced(Gamer plain)
        {
            UpdateUntil(() => XnaGamer.SignedInGamers.Any(it => it.Plain == plain));
            return SignedInGamer.Of(plain);
        }

        public static void UpdateUntil(Func<bool> condition) =>
            Check.Eventually(GamerServicesDispatcher.Update, condition);

        /// <summary>Presses and releases a key. The Guide acts on it in the next update.</summary>
        public static void Strike(Client client, Key key)
        {
            var input = new Input { Kind = InputKind.Press, Key = key, Control = (ulong)key };
            client.Guide.Input(input);
            input.Kind = InputKind.Release;
            client.Guide.Input(input);
        }

        public static void Strike(Key key)
        {
            Strike(Services.Client, key);
            GamerServicesDispatcher.Update();
        }

        /// <summary>Runs the tool on the test's store, and gives its JSON with no blanks.</summary>
        public static string Stored(params string[] arguments) =>
            string.Concat(
                Child.Tool(arguments.Concat(new[] { "--store", Store, "--json" }).ToArray())
                .Where(c => !char.IsWhiteSpace(c))).Replace('"', '\'');

        /// <summary>Closes the dispatcher's client, whose session must then replay.</summary>
        public static void CloseAndReplay()
        {
            Services.Close();
            Check.Contains("'identical':true", Stored("replay"));
        }
    }
}
