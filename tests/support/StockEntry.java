import java.awt.BorderLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.swing.*;

/** A Swing form, which writes what it holds into stock.txt. */
public class StockEntry {
  public static void main(String[] arguments) {
    SwingUtilities.invokeLater(StockEntry::open);
  }

  static void open() {
    JFrame frame = new JFrame("Stock entry");
    JTextField item = new JTextField("old", 12);
    JComboBox<String> size = new JComboBox<>(new String[] {"Small", "Medium", "Large"});
    JCheckBox rush = new JCheckBox("Rush");
    JList<String> depots = new JList<>(new String[] {"Leeds", "Graz", "Porto"});
    JTable stock =
        new JTable(new String[][] {{"screws", "40"}, {"bolts", "7"}}, new String[] {"Part", "Count"});
    JCheckBoxMenuItem taxed = new JCheckBoxMenuItem("Taxed");
    ButtonGroup unit = new ButtonGroup();
    JButton save = new JButton("Save");
    save.addActionListener(
        event -> {
          if (JOptionPane.showConfirmDialog(frame, "Book it?") == JOptionPane.YES_OPTION) {
            write(item.getText(), size.getSelectedItem(), rush.isSelected(),
                depots.getSelectedValue(), taxed.isSelected(), unit.getSelection().getActionCommand());
          }
        });

    JPanel form = new JPanel();
    for (JComponent part : new JComponent[] {
        label("Item", item), item, label("Size", size), size, rush, depots, save}) {
      form.add(part);
    }
    JMenu options = new JMenu("Options");
    options.add(taxed);
    JMenu units = new JMenu("Units");
    for (String name : "mg g kg t oz lb st cwt ml cl l gal piece box crate".split(" ")) {
      JRadioButtonMenuItem entry = new JRadioButtonMenuItem(name);
      entry.setActionCommand(name);
      unit.add(units.add(entry)); // too many to fit in the window
    }
    options.add(units);
    frame.setJMenuBar(new JMenuBar());
    frame.getJMenuBar().add(options);
    frame.add(form, BorderLayout.NORTH);
    frame.add(new JScrollPane(stock));
    frame.setBounds(200, 120, 640, 300);
    frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
    frame.setVisible(true);
  }

  static JLabel label(String words, JComponent field) {
    JLabel label = new JLabel(words);
    label.setLabelFor(field);
    return label;
  }

  static void write(Object... values) {
    try {
      Files.writeString(Path.of("stock.txt"), java.util.Arrays.toString(values));
    } catch (java.io.IOException error) {
      throw new java.io.UncheckedIOException(error);
    }
  }
}
