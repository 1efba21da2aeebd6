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
    digits.keys = '';
    warn(error.message, error.isGone ? 'pulse' : '');
  }
  document.body.ariaBusy = isBusy = false;
  catchUp();
}

function catchUp() {
  while (typedAhead.length > 0 && !isBusy) {
    replay(typedAhead.shift());
  }
}

async function draw(address, isNewPlace) {
  const page = new DOMParser().parseFromString(await ask(address), 'text/html');
  const old = one('#screen'), fresh = one('#screen', page);
  const focus = document.activeElement;
  const pile = one('[data-pile]', old)?.dataset.pile;
  const stays = old.dataset.address === fresh.dataset.address || pile && pile === one('[data-pile]', fresh)?.dataset.pile;
  const view = stays && {
    scrolls: all(SCROLLERS).map(pane => pane.scrollTop), row: all('[data-row]').findIndex(row => row.contains(focus)),
    line: all('.listing > p').indexOf(one('.cursor')), isWhole: one('.whole') !== null,
    member: one('[name=member]')?.value ?? '',
  };
  old.replaceWith(fresh);
  document.title = page.title;
  history[isNewPlace && !stays ? 'pushState' : 'replaceState'](null, '', fresh.dataset.address);
  if (one('#alarm').dataset.cause !== 'pulse') {
    warn('');
  }
  settle(view);
  if (tickedInstead()) {
    return draw(tickedInstead());
  }
  await Promise.allSettled(all('img').map(image => image.decode()));
  dispatchEvent(new Event('load')); // For pictures.js.
}

function settle(view) {
  recallTicks();
  all('[data-load]').forEach(element => inSight.observe(element));
  if (view) {
    one('.code')?.classList.toggle('whole', view.isWhole);
    all('.listing > p')[view.line]?.classList.add('cursor');
    all(SCROLLERS).forEach((pane, index) => pane.scrollTop = view.scrolls[index]);
    all('[data-row]')[view.row]?.focus();
    all('[name=member]').forEach(choice => choice.value = view.member);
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

async function redrawKeepingText(address = location.href) {
  const typed = all('[id]').filter(field => isField(field) && field.value !== field.defaultValue);
  await draw(address);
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
  return ['.aim', '.mended', '.lit', '*'].map(kind => lines.find(line => line.matches(kind))).find(Boolean);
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

// A pile keeps its ticks while this tab is open.
function recallTicks() {
  const ticks = JSON.parse(sessionStorage.getItem(one('[data-pile]')?.dataset.pile ?? '')) ?? {};
  all('.member input').forEach(box => box.checked = ticks[box.name] ?? box.checked);
}

// The mark on show must be that of someone who is ticked. If it is not, this gives the pile's address with one.
function tickedInstead() {
  return one('.member input:not([data-shows], :checked)') && one('.member input:checked')?.dataset.shows;
}

function keepTicks() {
  const ticks = Object.fromEntries(all('.member input').map(box => [box.name, box.checked]));
  sessionStorage.setItem(one('[data-pile]').dataset.pile, JSON.stringify(ticks));
  countTicks();
  if (tickedInstead()) {
    work(() => redrawKeepingText(tickedInstead()));
  }
}

function enlarge(pictures) {
  (one('.pictures.large') ?? pictures)?.classList.toggle('large');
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
    keepTicks();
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

// A digit gives a comment or a zero, so a mark that is typed without m starts by deciding something.
// Once it shows itself to be a number, that is undone and the keys go to the mark's field.
const digits = {keys: '', at: 0};

function takeAsMark(key, hasOwnUse) {
  const field = one('[data-most]'), typed = digits.keys + key;
  const isDigit = /^\d$/.test(key);
  const goesOn = digits.keys !== '' && (key === '.' || key === ',' ||
    isDigit && performance.now() - digits.at < 1500 && Number(typed) <= field?.dataset.most && typed[0] !== '0');
  const undoings = goesOn ? [...digits.keys].map(() => 'u') : [];
  Object.assign(digits, {keys: isDigit && hasOwnUse && !goesOn ? key : '', at: performance.now()});
  if (!field || !goesOn && (hasOwnUse || !/^[\d.,]$/.test(key))) {
    return false;
  }
  typedAhead.unshift(...undoings, 'm', ...(goesOn ? typed : key));
  catchUp();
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
  if (!isRepeat && key !== 'Shift' && takeAsMark(key, Boolean(target))) {
    return true;
  }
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
  } else if (key === 'z' || key === 'Escape' && one('.pictures.large')) {
    enlarge(all('.pictures').find(isShown));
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
  if (event.detail > 0) {
    digits.keys = '';
  }
  if (event.detail > 1 && event.target.closest('button')) {
    event.preventDefault(); // The first click has drawn another button in its place.
  } else if (event.target.closest('.pictures')) {
    enlarge(event.target.closest('.pictures'));
  } else if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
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
  if (target.matches('.member input')) {
    keepTicks();
  } else if (target.id === 'search') {
    const bare = text => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
    all('tbody tr').forEach(row => row.hidden = !bare(row.cells[0].textContent).includes(bare(target.value)));
  } else if (isField(target)) {
    const isUnsent = target.classList.toggle('unsent', target.value !== target.defaultValue);
    say(isUnsent ? 'part' : '', isUnsent ? 'Not saved yet: Enter saves this, and Esc drops it.' : '');
  }
});

addEventListener('popstate', () => hasUnsent() ? history.pushState(null, '', one('#screen').dataset.address)
                                               : work(() => draw(location.href)));
addEventListener('beforeunload', event => (isBusy || one('.unsent')) && event.preventDefault());
history.replaceState(null, '', one('#screen').dataset.address);
settle();
if (tickedInstead()) {
  work(() => draw(tickedInstead()));
}
takePulse();

{{>pictures.js}}