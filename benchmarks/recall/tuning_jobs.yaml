# Skills as a capable model writes them, with several wordings, and goals as people say them.
# For tuning recall. Model-written and model-labelled.
skills:
  sum-claims:
    app: chromium
    description: Tell the total of an employee's approved expense claims in Claimwise.
    goals:
      - What is the total of the approved expense claims of ${employee=Ines Silva}?
      - add up the approved claims of ${employee} in Claimwise
      - how much has been approved in expense claims for ${employee}?
  remind-overdue:
    app: chromium
    description: In Ledgerline, send a reminder for every unpaid invoice that is more than a number of days overdue.
    goals:
      - Send a reminder for every unpaid invoice that is more than ${days=45} days overdue
      - remind the customers whose unpaid invoices are overdue by more than ${days} days
  order-cheapest:
    app: chromium
    description: Order a quantity of an item on TradeMart from the cheapest seller that has it in stock.
    goals:
      - Order ${quantity=8} of the ${item=teapot} from the cheapest seller that has it in stock
      - buy ${quantity} of the ${item} on TradeMart at the lowest price that is in stock
  member-phone:
    app: chromium
    description: Change a member's phone number in the member list of the Riverside Rowing Club.
    goals:
      - Change the phone number of ${member=Ines Costa} in the member list to ${phone=555-2140}
      - set the phone of club member ${member} to ${phone}
  least-busy:
    app: chromium
    description: Assign a Helpwell ticket to the team member who has the fewest open tickets.
    goals:
      - Assign ticket ${ticket=6174} to whoever on the team has the fewest open tickets
      - in Helpwell, assign ticket ${ticket} to the least busy person on the team
  renew-loans:
    app: chromium
    description: Renew every library loan of a reader that is due within a number of days.
    goals:
      - Renew all loans of ${reader=Ada Pohl} that are due in the next ${days=5} days
      - extend the loans of ${reader} that fall due within ${days} days
  oldest-order:
    app: chromium
    description: Mark a customer's oldest open order as shipped in Parcelo.
    goals:
      - Mark the oldest open order of ${customer=Fabrikam} as shipped
      - in Parcelo, ship the earliest order of ${customer} that is still open
  count-absences:
    app: chromium
    description: Tell on how many days a pupil was absent in a month, from the class register.
    goals:
      - How many days was ${pupil=Tom Weber} absent in ${month=March}?
      - count the absences of ${pupil} in ${month}
  raise-prices:
    app: libreoffice-calc
    description: Raise the price of every product of a category in the open price list by an amount, and save.
    goals:
      - In this sheet, add ${amount=2} to the price of every product in ${category=Tools}, and save
      - raise the prices in the category ${category} by ${amount} and save the sheet
  add-guest:
    app: libreoffice-calc
    description: Add a guest with a table number as a new last row of the open guest list, and save.
    goals:
      - Add ${guest=Mia Roth} to the guest list at table ${table=4} and save
      - put ${guest} on the guest list with table number ${table}
  letter-pdf:
    app: libreoffice-writer
    description: Export the open document as a PDF file in the home folder.
    goals:
      - Export this document as a PDF called ${filename=offer.pdf}
      - make a PDF of the open document named ${filename}
  tick-todo:
    app: mousepad
    description: Mark an item of the to-do list in ~/todo.txt as done, and save.
    goals:
      - Mark ${item=call the bank} as done in my to-do list
      - tick off ${item} in the to-do list and save it
  drop-duplicates:
    app: ''
    description: Move the files in a folder that have "copy" in their names to its subfolder Duplicates.
    goals:
      - Move all the copies in ${folder=~/Photos} into its Duplicates folder
      - put the files with copy in their names in ${folder} under Duplicates
  mail-report:
    app: thunderbird
    description: Send a file as an attachment to an address in Thunderbird.
    goals:
      - Send ${file=report.pdf} to ${address=ana@example.org} as an attachment
      - email the file ${file} to ${address}
  cancel-booking:
    app: chromium
    description: Cancel a guest's next reservation in Tablemate.
    goals:
      - Cancel the next reservation of ${guest=Paul Young}
      - in Tablemate, call off the upcoming booking of ${guest}
  approve-small:
    app: chromium
    description: Approve every pending purchase request below an amount in Procura.
    goals:
      - Approve all pending purchase requests under ${amount=100}
      - in Procura, accept each waiting request that is for less than ${amount}
  top-seller:
    app: libreoffice-calc
    description: Tell which salesperson has the highest sales in a region, from the open sheet.
    goals:
      - Who sold the most in ${region=North}?
      - find the best salesperson of the region ${region} in this sheet
  log-hours:
    app: chromium
    description: Record hours worked today on a project in Tickwise.
    goals:
      - Log ${hours=3} hours on ${project=Atlas} for today
      - in Tickwise, book ${hours} hours of today to the project ${project}
  close-stale:
    app: chromium
    description: Close every open issue with a given label in Bugbin.
    goals:
      - Close all open issues labelled ${label=wontfix}
      - in Bugbin, close each issue that has the label ${label}
  move-stock:
    app: chromium
    description: Transfer a quantity of a part from one warehouse to another in Stowly.
    goals:
      - Transfer ${quantity=20} ${part=hinges} from ${source=Leeds} to ${target=Hull}
      - in Stowly, move ${quantity} of ${part} out of ${source} into ${target}
reworded:
  - {goal: 'How much do we owe Dev Costa in expenses altogether? Count only what has been approved.', skill: sum-claims, inputs: {employee: Dev Costa}}
  - {goal: 'Payroll wants to know what Lena Fuchs gets back for her expenses. Sum up the claims that were approved.', skill: sum-claims, inputs: {employee: Lena Fuchs}}
  - {goal: "Chase all the customers who still haven't paid and are over 30 days late: each of those invoices gets a reminder.", skill: remind-overdue, inputs: {days: '30'}}
  - {goal: 'Some people are really slow to pay. Nudge everyone whose bill is past due by more than 60 days.', skill: remind-overdue, inputs: {days: '60'}}
  - {goal: "Find the lowest price for the scissors among the offers that aren't sold out, and buy 2 there.", skill: order-cheapest, inputs: {item: scissors, quantity: '2'}}
  - {goal: "We need 5 of the stapler. Get them wherever they cost least, as long as they're available.", skill: order-cheapest, inputs: {item: stapler, quantity: '5'}}
  - {goal: 'Dev Silva has a new number, 555-8611. Update their membership record.', skill: member-phone, inputs: {member: Dev Silva, phone: 555-8611}}
  - {goal: "The club still has an old number for Rui Lopes. It's 555-0199 now.", skill: member-phone, inputs: {member: Rui Lopes, phone: 555-0199}}
  - {goal: 'Look up who in the team has the least open tickets right now, and give them ticket 3942.', skill: least-busy, inputs: {ticket: '3942'}}
  - {goal: 'Ticket 5120 needs an owner. Pick the colleague with the lightest load.', skill: least-busy, inputs: {ticket: '5120'}}
  - {goal: "Jon Eide can't come in this week. Whatever he has to bring back within 7 days, give him more time for it.", skill: renew-loans, inputs: {reader: Jon Eide, days: '7'}}
  - {goal: 'Go through the books that Sara Lind has out, and renew each one that has 3 days or less to run.', skill: renew-loans, inputs: {reader: Sara Lind, days: '3'}}
  - {goal: "The order that Contoso has been waiting for the longest just left the building. Set it to shipped.", skill: oldest-order, inputs: {customer: Contoso}}
  - {goal: 'Of the open orders for Northwind, take the one with the earliest date and record it as sent.', skill: oldest-order, inputs: {customer: Northwind}}
  - {goal: 'I am writing the report for Eva Kern. How often did she miss school in May?', skill: count-absences, inputs: {pupil: Eva Kern, month: May}}
  - {goal: "Look in the register and tell me the number of days in June on which Ali Demir wasn't there.", skill: count-absences, inputs: {pupil: Ali Demir, month: June}}
  - {goal: 'Everything under Garden gets 3 dearer from now on. Update the list and keep the change.', skill: raise-prices, inputs: {category: Garden, amount: '3'}}
  - {goal: 'Our supplier put prices up, so each Paint product should cost 5 more. Save when you are done.', skill: raise-prices, inputs: {category: Paint, amount: '5'}}
  - {goal: "Noor Aziz is coming after all and sits at table 7. Make a new row for her, then save.", skill: add-guest, inputs: {guest: Noor Aziz, table: '7'}}
  - {goal: 'One more for the party: Ben Olsen, table 2. He goes at the bottom of the list.', skill: add-guest, inputs: {guest: Ben Olsen, table: '2'}}
  - {goal: "The client can't open Writer files. I need what's on screen as quote.pdf.", skill: letter-pdf, inputs: {filename: quote.pdf}}
  - {goal: 'Turn this into a PDF for me, please. Call it minutes.pdf and leave the original alone.', skill: letter-pdf, inputs: {filename: minutes.pdf}}
  - {goal: 'I finally got round to "renew passport". Check it off my list.', skill: tick-todo, inputs: {item: renew passport}}
  - {goal: 'On my to-do list, "buy stamps" is finished, so show it as such.', skill: tick-todo, inputs: {item: buy stamps}}
  - {goal: '~/Scans is full of files with copy in the name. They belong in the Duplicates subfolder.', skill: drop-duplicates, inputs: {folder: ~/Scans}}
  - {goal: 'Tidy up ~/Music: anything that is a copy goes to Duplicates, and the rest stays.', skill: drop-duplicates, inputs: {folder: ~/Music}}
  - {goal: 'Bob is waiting for budget.ods. His address is bob@example.org, so get it to him.', skill: mail-report, inputs: {file: budget.ods, address: bob@example.org}}
  - {goal: 'Write to kim@example.com with plan.pdf attached and send it off.', skill: mail-report, inputs: {file: plan.pdf, address: kim@example.com}}
  - {goal: "Ana Reis just rang: she can't make her next booking. Take it out.", skill: cancel-booking, inputs: {guest: Ana Reis}}
  - {goal: "Free the table that Max Horn has coming up, he isn't coming.", skill: cancel-booking, inputs: {guest: Max Horn}}
  - {goal: "I don't need to look at purchases of less than 50. Wave through the ones that are waiting.", skill: approve-small, inputs: {amount: '50'}}
  - {goal: 'Go through the open purchase requests. If one is below 250, sign it off; leave the others.', skill: approve-small, inputs: {amount: '250'}}
  - {goal: 'The bonus for West goes to whoever has the biggest sales figure there. Who is that?', skill: top-seller, inputs: {region: West}}
  - {goal: 'Looking only at the South rows, which person comes out on top?', skill: top-seller, inputs: {region: South}}
  - {goal: 'I spent 6 hours on Borealis today. Put that in my timesheet.', skill: log-hours, inputs: {hours: '6', project: Borealis}}
  - {goal: "Today's time hasn't been entered yet: it was Kestrel, for 2 hours.", skill: log-hours, inputs: {hours: '2', project: Kestrel}}
  - {goal: "Nobody is going to work on the issues tagged stale. Shut all of those that are still open.", skill: close-stale, inputs: {label: stale}}
  - {goal: 'Anything in the tracker that carries the duplicate label can be closed. Please do that.', skill: close-stale, inputs: {label: duplicate}}
  - {goal: 'York is short of bolts and Derby has plenty. Shift 40 over.', skill: move-stock, inputs: {quantity: '40', part: bolts, source: Derby, target: York}}
  - {goal: 'Book a stock movement: 15 brackets leave Bath and arrive in Ely.', skill: move-stock, inputs: {quantity: '15', part: brackets, source: Bath, target: Ely}}
  - {goal: 'Wie viel wurde Jonas Beck an Spesen insgesamt genehmigt?', skill: sum-claims, inputs: {employee: Jonas Beck}}
  - {goal: 'Luis Vega no puede venir. Anula su próxima reserva.', skill: cancel-booking, inputs: {guest: Luis Vega}}
  - {goal: 'Ich habe heute 4 Stunden an Merlin gearbeitet, trag das bitte ein.', skill: log-hours, inputs: {hours: '4', project: Merlin}}
  - {goal: 'Aprueba todas las solicitudes de compra pendientes de menos de 80.', skill: approve-small, inputs: {amount: '80'}}
near_misses:
  - {goal: "How much has Dev Costa claimed that is still waiting for approval?"}
  - {goal: 'Lena Fuchs has been waiting for weeks. Approve all of her expense claims.'}
  - {goal: 'Which invoices are unpaid and more than 30 days late? Just tell me.'}
  - {goal: "We won't see that money again. Write off every unpaid invoice that is over 90 days late."}
  - {goal: 'We need 5 of the stapler, and fast. Order them from the seller with the quickest delivery.'}
  - {goal: 'What would 2 of the scissors cost at the cheapest seller that has them?'}
  - {goal: 'Rui Lopes has a new locker, number 555. Update the membership record.'}
  - {goal: 'Is 555-8611 still the number that we have for Dev Silva?'}
  - {goal: 'Ticket 5120 is a hard one. Give it to whoever has closed the most tickets.'}
  - {goal: 'Ticket 3942 is sorted out, so close it.'}
  - {goal: 'Send Jon Eide a notice about the loans that are due in the next 7 days.'}
  - {goal: 'Sara Lind brought back her books from the last 3 days. Check them in.'}
  - {goal: 'The newest order of Contoso just left the building. Set it to shipped.'}
  - {goal: "Northwind doesn't want its oldest open order any more. Cancel it."}
  - {goal: 'I am writing the report for Eva Kern. How often was she late in May?'}
  - {goal: 'Ali Demir is ill. Enter him as absent for all of June.'}
  - {goal: 'The Garden sale starts today: everything there gets 3 cheaper. Save the list.'}
  - {goal: 'Each Paint product should cost 5 from now on. Save when you are done.'}
  - {goal: "Noor Aziz at table 7 isn't coming after all. Take her off the list and save."}
  - {goal: 'Ben Olsen is already on the guest list, but he should move to table 2.'}
  - {goal: 'Export only the first page of this document as cover.pdf.'}
  - {goal: 'The client sent quote.pdf. Open it so that I can edit it.'}
  - {goal: 'I must not forget "renew passport". Put it on my to-do list.'}
  - {goal: '"buy stamps" is not done after all, so untick it on my to-do list.'}
  - {goal: '~/Scans is full of files with copy in the name. Delete them all.'}
  - {goal: 'Bring everything in the Duplicates folder of ~/Music back out of it.'}
  - {goal: "Prepare a mail to bob@example.org with budget.ods attached, but don't send it yet."}
  - {goal: 'kim@example.com sent me plan.pdf. Save that attachment.'}
  - {goal: "Ana Reis just rang to say that she is coming. Confirm her next reservation."}
  - {goal: 'Max Horn has moved away. Cancel all of his reservations and delete his profile.'}
  - {goal: 'Approve the waiting purchase requests that are for more than 50.'}
  - {goal: "We have no budget left. Turn down the pending purchases, even those under 250."}
  - {goal: 'Somebody in West needs coaching. Who has the lowest sales there?'}
  - {goal: 'What did the South sell in all?'}
  - {goal: 'I spent 6 hours on Borealis yesterday. Put that in my timesheet.'}
  - {goal: 'The 2 hours on Kestrel today were a mistake. Remove them.'}
  - {goal: 'We were too quick with the issues tagged stale. Open them all again.'}
  - {goal: 'Take the duplicate label off all open issues.'}
  - {goal: 'Are there 40 bolts in Derby that could go to York?'}
  - {goal: 'Call off the transfer of 15 brackets from Bath to Ely.'}
  - {goal: 'Lehne alle offenen Spesen von Jonas Beck ab.'}
  - {goal: '¿Cuándo es la próxima reserva de Luis Vega?'}
