// The server draws every screen. This script swaps them in, sends forms, and works the keys:
// a key presses or focuses the element whose data-key lists it. It never draws a mark itself, so
// what is on the screen is what is on disk.
'use strict';

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const isField = element => element.matches('textarea, input:not([type=checkbox])');
const SCROLLERS = '.sheet, .panes, .pane';
const GONE = 'The desk is not answering. All that was shown as saved is on disk. ' +
             'Run “examiner review” again, and open the address that it prints.';

// ---- Talking to the desk ----

let isBusy = false;
let typedAhead = []; // Keys that were pressed for a screen that had not come yet.

function say(tone, text) {
  one('#status').className = tone;
  one('#status').textContent = text;
}

function warn(text, cause = '') {
  one('#alarm').textContent = text;
  one('#alarm').dataset.cause = cause;
}

async function ask(address, options) {
  let reply, text;
  try {
    reply = await fetch(address, options);
    text = await reply.text();
  } catch {
    throw Object.assign(new Error(GONE), {isGone: true});
  }
  if (!reply.ok) {
    throw Object.assign(new Error(text), {status: reply.status});
  }
  return text;
}

// One thing at a time, and in order. After a failure, keys that were typed ahead are dropped.
async function work(task) {
  if (isBusy) {
    return;
  }
  document.body.ariaBusy = isBusy = true;
  try {
    await task();
  } catch (error) {
    typedAhead = [];
    warn(error.message, error.isGone ? 'pulse' : '');
  }
  document.body.ariaBusy = isBusy = false;
  while (typedAhead.length > 0 && !isBusy) {
    replay(typedAhead.shift());
  }
}

async function draw(address, isNewPlace) {
  const page = new DOMParser().parseFromString(await ask(address), 'text/html');
  const old = one('#screen'), fresh = one('#screen', page);
  const focus = document.activeElement;
  const stays = old.dataset.address === fresh.dataset.address;
  const view = stays && {
    scrolls: all(SCROLLERS).map(pane => pane.scrollTop), row: all('[data-row]').findIndex(row => row.contains(focus)),
    line: all('.listing > p').indexOf(one('.cursor')), isWhole: one('.whole') !== null,
    unticked: all('.member input:not(:checked)').map(box => box.name),
  };
  old.replaceWith(fresh);
  document.title = page.title;
  history[isNewPlace && !stays ? 'pushState' : 'replaceState'](null, '', fresh.dataset.address);
  if (one('#alarm').dataset.cause !== 'pulse') {
    warn('');
  }
  settle(view);
  await Promise.allSettled(all('img').map(image => image.decode()));
  dispatchEvent(new Event('load')); // For pictures.js.
}

function settle(view) {
  all('[data-load]').forEach(element => inSight.observe(element));
  if (view) {
    one('.code')?.classList.toggle('whole', view.isWhole);
    all('.listing > p')[view.line]?.classList.add('cursor');
    all('.member input').forEach(box => box.checked = !view.unticked.includes(box.name));
    all(SCROLLERS).forEach((pane, index) => pane.scrollTop = view.scrolls[index]);
    all('[data-row]')[view.row]?.focus();
  } else {
    const start = one('.current') ?? firstLine();
    if (start?.matches('.current, .lit')) {
      const pane = start.closest('.pane');
      pane.scrollTop = start.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 2;
    }
  }
  countTicks();
}

// The code of a group's members is fetched as it comes into sight.
const inSight = new IntersectionObserver(entries => {
  for (const {target} of entries.filter(entry => entry.isIntersecting)) {
    inSight.unobserve(target);
    ask(target.dataset.load).then(html => target.innerHTML = html,
                                  error => target.textContent = error.message);
  }
}, {rootMargin: '400px'});

// Text that is typed and not sent must not pass for saved, so it bars the way.
function hasUnsent(exceptIn) {
  const field = all('form[method=post] :is(input, textarea)').find(
    field => isField(field) && field.value !== field.defaultValue && field.form !== exceptIn);
  if (field) {
    typedAhead = [];
    field.focus();
    say('part', 'Not saved yet: Enter saves this, and Esc drops it.');
  }
  return field !== undefined;
}

function go(address) {
  if (!hasUnsent()) {
    say('', '');
    work(() => draw(address, true));
  }
}

// The desk answers once the change is on disk: with a sentence, then perhaps where to go.
async function send(form, button) {
  const fields = new URLSearchParams(new FormData(form, button));
  fields.set('edition', one('#screen').dataset.edition);
  say('todo', 'Saving…');
  let answer;
  try {
    answer = await ask(form.getAttribute('action'), {method: 'POST', body: fields});
  } catch (error) {
    say('none', 'Not saved.');
    if (error.status === 409) {
      await redrawKeepingText();
    }
    throw new Error(`${error.isGone ? 'Take this change as NOT saved.' : 'NOT saved:'} ${error.message}`);
  }
  const [sentence, place] = answer.split('\n');
  all('.unsent').forEach(field => pressInField(field, 'Escape'));
  say('full', sentence);
  await draw(place || button?.dataset.then || form.dataset.then || location.href, true);
}

async function redrawKeepingText() {
  const typed = all('[id]').filter(field => isField(field) && field.value !== field.defaultValue);
  await draw(location.href);
  for (const old of typed) {
    const field = document.getElementById(old.id);
    if (field && old.form.id === 'line-form') {
      commentOn(one('.cursor') ?? firstLine());
    }
    field?.setRangeText(old.value, 0, field.value.length);
    field?.classList.add('unsent');
  }
}

// The pulse finds out that the desk has gone, or that a colleague has changed something.
async function takePulse() {
  const isOurs = () => one('#alarm').textContent === '' || one('#alarm').dataset.cause === 'pulse';
  try {
    const edition = await ask('pulse');
    if (isOurs()) {
      warn('');
    }
    if (Number(edition) > one('#screen').dataset.edition && !isBusy && !one('.unsent') && !isField(document.activeElement)) {
      say('part', 'Something changed outside this page, so it was drawn again.');
      work(() => draw(location.href));
    }
  } catch (error) {
    if (isOurs()) {
      warn(error.message, 'pulse');
    }
  }
  setTimeout(takePulse, 2000);
}

// ---- Lines of code, rows of lists, members of groups ----

const isShown = element => element.offsetParent !== null;

function moveCursor(line) {
  one('.cursor')?.classList.remove('cursor');
  line.classList.add('cursor');
  line.scrollIntoView({block: 'nearest'});
}

function firstLine() {
  const lines = all('.code .listing > p').filter(isShown);
  return lines.find(line => line.matches('.mended')) ?? lines.find(line => line.matches('.lit')) ?? lines[0];
}

function neighbour(list, current, step) {
  const index = list.indexOf(current);
  return list[index < 0 ? 0 : Math.max(0, Math.min(list.length - 1, index + step))];
}

function step(by) {
  const rows = all('[data-row]').filter(isShown);
  if (rows.length > 0) {
    const row = neighbour(rows, document.activeElement, by);
    row.focus({preventScroll: true});
    (row.closest('.member, tr') ?? row).scrollIntoView({block: 'nearest'});
  } else if (firstLine()) {
    const cursor = one('.cursor');
    moveCursor(cursor ? neighbour(all('.code .listing > p').filter(isShown), cursor, by) : firstLine());
  }
}

function commentOn(line) {
  const form = one('#line-form');
  if (form && line) {
    moveCursor(line);
    line.after(form);
    form.hidden = false;
    form.elements.file.value = line.parentElement.dataset.file;
    form.elements.line.value = line.dataset.line;
    form.elements.text.focus();
  }
}

function countTicks() {
  all('.ticked').forEach(count => count.textContent = all('.member input:checked').length);
}

const COMMANDS = {
  help: () => one('#help').showModal(),
  line: () => commentOn(one('.cursor') ?? firstLine()),
  whole: () => {
    one('.code').classList.toggle('whole');
    (one('.cursor') ?? one('.code .listing > p:not(.outside)'))?.scrollIntoView({block: 'center'});
  },
  tick: () => {
    const isAll = one('.member input:not(:checked)') === null;
    all('.member input').forEach(box => box.checked = !isAll);
    countTicks();
  },
};

// ---- Keys ----

function pressInField(field, key) {
  if (key === 'Escape' || key === 'Enter' && field.form && !one('.unsent', field.form)) {
    field.value = field.defaultValue;
    field.dispatchEvent(new Event('input', {bubbles: true}));
    field.blur();
    one('#line-form')?.toggleAttribute('hidden', one('#line-form').elements.text.value === '');
  } else if (field.id === 'search' && (key === 'Enter' || key === 'ArrowDown')) {
    step(1);
  } else if (key === 'Enter' && field.form) {
    field.form.requestSubmit(one('.save', field.form));
  } else {
    return false;
  }
  return true;
}

// Whether the key meant something here.
function press(key, isRepeat) {
  const focus = document.activeElement;
  if (isField(focus)) {
    return pressInField(focus, key);
  }
  if (focus.matches('select') && key !== 'Escape' || focus.matches('a, button, summary') && key === 'Enter' || focus.matches('input, button, summary') && key === ' ') {
    return false;
  }
  const target = key === 'Enter' && focus.matches('.wording') ? one('textarea', focus)
    : all('[data-key]').find(each => each.dataset.key.split(' ').includes(key));
  if (target?.matches('select') || target && isField(target)) {
    target.focus();
    target.setSelectionRange?.(target.value.length, target.value.length);
    return !'+-'.includes(key); // The sign is typed as well.
  }
  if (target) {
    // A key that is held down may leaf through answers, but it decides nothing.
    if (!isRepeat || target.matches('a')) {
      target.click();
      if (target.matches('summary')) {
        target.focus();
      }
    }
  } else if (key === 'Escape') {
    focus.blur();
  } else if (['ArrowDown', 'ArrowUp', 'j', 'k'].includes(key)) {
    step(key === 'ArrowDown' || key === 'j' ? 1 : -1);
  } else if (key === 'PageDown' || key === 'PageUp') {
    const pane = one('.pane, .sheet');
    pane.scrollBy(0, pane.clientHeight * (key === 'PageUp' ? -0.8 : 0.8));
  } else if (key === ' ' && one('.evidence')) {
    const pane = one('.evidence'), isAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
    pane.scrollTop = isAtEnd ? 0 : pane.scrollTop + 0.8 * pane.clientHeight;
  } else {
    return false;
  }
  return true;
}

// A key that waited has lost what the browser would have done with it.
function replay(key) {
  if (press(key, false)) {
    return;
  }
  if (isField(document.activeElement) && !key.startsWith('Arrow')) {
    document.execCommand(key === 'Backspace' ? 'delete' : 'insertText', false, key);
  } else if (key === 'Enter' || key === ' ') {
    document.activeElement.click();
  }
}

document.addEventListener('keydown', event => {
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (isChord || event.isComposing || one('#help').open || (event.key === 'Enter' && event.shiftKey)) {
    return;
  }
  if (isBusy && (event.key.length === 1 || /^(Enter|Escape|Backspace|Arrow)/.test(event.key))) {
    event.preventDefault();
    if (!event.repeat) {
      typedAhead.push(event.key);
    }
  } else if (press(event.key, event.repeat)) {
    event.preventDefault();
  }
});

// ---- The mouse, forms and history ----

document.addEventListener('click', event => {
  const link = event.target.closest('a[href]:not([href^="#"], [data-leaves])');
  const line = event.target.closest('.code .listing > p');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    go(link.href);
  } else if (event.target.closest('a[href^="#"]')) {
    event.preventDefault();
    const place = document.getElementById(event.target.closest('a').hash.slice(1));
    if (place) {
      one('.code').classList.toggle('whole', one('.whole') !== null || !isShown(place));
      moveCursor(place);
    }
  } else if (line && getSelection().isCollapsed) {
    commentOn(line);
  } else {
    const button = event.target.closest('[data-command]');
    button?.blur();
    COMMANDS[button?.dataset.command]?.();
  }
});

document.addEventListener('submit', event => {
  const form = event.target;
  if (form.method === 'post') {
    event.preventDefault();
    // Only the button that Enter stands for sends what is typed.
    const sendsText = event.submitter?.matches('.save') ?? true;
    if (!hasUnsent(sendsText ? form : null)) {
      work(() => send(form, event.submitter));
    }
  }
});

document.addEventListener('input', ({target}) => {
  countTicks();
  if (target.id === 'search') {
    const bare = text => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
    all('tbody tr').forEach(row => row.hidden = !bare(row.cells[0].textContent).includes(bare(target.value)));
  } else if (isField(target)) {
    const isUnsent = target.classList.toggle('unsent', target.value !== target.defaultValue);
    say(isUnsent ? 'part' : '', isUnsent ? 'Not saved yet: Enter saves this, and Esc drops it.' : '');
  }
});

addEventListener('popstate', () => work(() => draw(location.href)));
addEventListener('beforeunload', event => (isBusy || one('.unsent')) && event.preventDefault());
history.replaceState(null, '', one('#screen').dataset.address);
settle();
takePulse();

{{>pictures.js}}