// A very small game. Serve the package's folder, and open example/ in a browser.
import { open } from 'playlog';

const [spark, status, report] = ['spark', 'status', 'report'].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

const client = await open({ appName: 'sparks', title: '.', gameVersion: '1.0' });
client.guide.attach();
client.on('problem', (problem) => (status.textContent = problem.message));
const gamer = client.signIn('Pell');
let streak = 0;

function showScore() {
  status.textContent = `Streak: ${streak}. Sparks in all: ${gamer.getStat('sparks')}.`;
}

spark.addEventListener('click', async (event) => {
  event.stopPropagation();
  spark.style.left = `${10 + 80 * Math.random()}%`;
  spark.style.top = `${20 + 60 * Math.random()}%`;
  streak++;
  gamer.reportStat('sparks', 'sum', 1);
  showScore();
  await Promise.all([gamer.award('first-spark'), gamer.rate('streak', streak)]);
});

addEventListener('click', () => {
  streak = 0;
  showScore();
});

report.addEventListener('click', async () => {
  const href = URL.createObjectURL(await client.saveBundle());
  Object.assign(document.createElement('a'), { href, download: 'sparks.playlog' }).click();
});

showScore();
